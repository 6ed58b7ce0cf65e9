# frozen_string_literal: true

# In CI a skipped spec is a failure, and so is a warning from Ruby about the gem's code.
module Strict
  LIBRARY = File.expand_path('../../lib', __dir__)

  def self.warnings = @warnings ||= []

  def warn(message, **)
    Strict.warnings << message if message.start_with?(LIBRARY)
    super
  end
end

if ENV['CI']
  $VERBOSE = true
  Warning[:deprecated] = true
  Warning.extend(Strict)

  RSpec.configure do |config|
    config.fail_if_no_examples = true
    config.after(:suite) do
      skipped = config.reporter.pending_examples.map(&:location)
      raise "Skipped in CI: #{skipped.join(', ')}" unless skipped.empty?
      raise "Ruby warned:\n#{Strict.warnings.uniq.join}" unless Strict.warnings.empty?
    end
  end
end
