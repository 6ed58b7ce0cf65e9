# frozen_string_literal: true

# A library built for one Ruby loads on another and gives wrong values, so each has its own folder.
library = "pgn/native/#{RUBY_VERSION[/\d+\.\d+/]}/pgn2_native"
beside = File.expand_path("../../#{library}", __dir__)

begin
  # RubyGems may keep a gem's extensions in a folder of their own, which is on the load path.
  require File.directory?(File.dirname(beside)) ? beside : library
rescue LoadError => e
  raise LoadError, "pgn2's native extension is missing or unusable on Ruby #{RUBY_VERSION} (#{e.message}). " \
                   'Run `gem pristine pgn2`, or bin/setup in a checkout.'
end

module PGN
  private_constant :Native
end
