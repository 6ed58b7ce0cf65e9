# frozen_string_literal: true

# Usage: ruby bench/run.rb [WORD...], which runs the rows whose name, peer or file holds one of the words.
require_relative 'harness/bench'

Dir[File.join(__dir__, 'rows', '*.rb')].each { |file| require file }
exit Bench.run(ARGV)
