# frozen_string_literal: true

require 'pgn'
require 'stringio'
require 'tmpdir'

Dir[File.join(__dir__, 'support', '*.rb')].each { |file| require file }

RSpec.configure do |config|
  config.disable_monkey_patching!
  config.order = :random
  config.include Corpus
  config.include CommandLine
end
