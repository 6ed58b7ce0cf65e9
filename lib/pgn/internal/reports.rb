# frozen_string_literal: true

module PGN
  # The work behind the reports for players, and behind their commands.
  module Reports
    autoload :Accuracy, "#{__dir__}/reports/accuracy"
    autoload :Deviations, "#{__dir__}/reports/deviations"
    autoload :EngineWork, "#{__dir__}/reports/engine_work"
    autoload :Evaluations, "#{__dir__}/reports/evaluations"
    autoload :Games, "#{__dir__}/reports/games"
    autoload :Labels, "#{__dir__}/reports/labels"
    autoload :OpeningTree, "#{__dir__}/reports/opening_tree"
    autoload :PlayerRecords, "#{__dir__}/reports/player_records"
    autoload :PuzzleFinder, "#{__dir__}/reports/puzzle_finder"
    autoload :Refusals, "#{__dir__}/reports/refusals"
    autoload :Repertoire, "#{__dir__}/reports/repertoire"
    autoload :Reviewer, "#{__dir__}/reports/reviewer"
    autoload :Reviews, "#{__dir__}/reports/reviews"
    autoload :Sides, "#{__dir__}/reports/sides"
    autoload :Standings, "#{__dir__}/reports/standings"

    # @return [Symbol, nil] one of `formats`, or `nil` for data
    def self.format(to, formats)
      return if to.nil?

      formats.find { _1.name == to.to_s } || Arguments.refuse(to, "a format here: one of #{formats.join(', ')}")
    end
  end
end
