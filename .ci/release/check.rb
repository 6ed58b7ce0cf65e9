# frozen_string_literal: true

# Usage: ruby -I LIB .ci/release/check.rb, which lists what each recorded release had and LIB has lost.
require 'pgn'
require_relative 'api'
require_relative 'commands'
require_relative 'stored'

folders = Dir[File.join(__dir__, '*/')]
abort 'No release is recorded.' if folders.empty?

today = Release::Commands.new.facts.merge(Release::Api.new.facts)
losses = folders.flat_map do |folder|
  api, commands, stored = %w[api commands stored].map { JSON.parse(File.binread("#{folder}#{_1}.json")) }
  lost = api.merge(commands).flat_map do |name, facts|
    today.key?(name) ? (facts - today[name]).map { |fact| "#{name}: lost \"#{fact}\"" } : "#{name}: gone"
  end
  puts "#{File.basename(folder)}: #{api.size} constants and methods, #{commands.size} options, #{stored.size} samples"
  [*lost, *Release::Stored.losses(stored)].map { |loss| "#{File.basename(folder)}: #{loss}" }
end

puts losses
puts 'A keyword that goes through **options needs a call in .ci/release/keywords.rb.' if losses.any?(/takes \w+:/)
exit losses.empty?
