# frozen_string_literal: true

module PGN
  # The work behind the reports for players, and behind their commands.
  module Reports
    autoload :Accuracy, "#{__dir__}/reports/accuracy"
    autoload :Evaluations, "#{__dir__}/reports/evaluations"
    autoload :Labels, "#{__dir__}/reports/labels"
    autoload :Reviewer, "#{__dir__}/reports/reviewer"
  end
end
