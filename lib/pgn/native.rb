# frozen_string_literal: true

# A library built for one Ruby loads on another and gives wrong values, so each has its own folder.
require_relative "native/#{RUBY_VERSION[/\d+\.\d+/]}/pgn2_native"

module PGN
  private_constant :Native
end
