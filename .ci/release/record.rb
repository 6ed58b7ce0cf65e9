# frozen_string_literal: true

# Usage: ruby -I LIB .ci/release/record.rb, which adds the release in LIB to those that check.rb guards.
require 'pgn'
require_relative 'api'
require_relative 'commands'
require_relative 'stored'

folder = File.join(__dir__, PGN::VERSION)
abort "#{PGN::VERSION} is recorded already, and a release does not change." if File.exist?(folder)

commands = Release::Commands.new
api = Release::Api.new(promised_only: true)
abort "Add a call to keywords.rb for #{api.unproven.join(', ')}." if api.unproven.any?

records = { 'api' => api.facts, 'commands' => commands.facts, 'stored' => Release::Stored.record }
Dir.mkdir(folder)
records.each do |name, entries|
  lines = entries.sort.map { |key, value| "#{key.to_json}: #{value.to_json}" }
  File.write(File.join(folder, "#{name}.json"), "{\n#{lines.join(",\n")}\n}\n")
end

File.open(File.expand_path('../../lib/pgn/cli/released_options.txt', __dir__), 'a') do |file|
  commands.options.each { |command, options| file.puts "#{PGN::VERSION} #{command}: #{options.join(' ')}" }
end
