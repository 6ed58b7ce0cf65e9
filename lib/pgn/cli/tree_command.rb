# frozen_string_literal: true

require_relative 'game_command'

module PGN
  module CLI
    # What `merge` and `split` share: their options, and how they write a game.
    class TreeCommand < GameCommand
      USAGE = '[options] [FILE...]'

      private

      def define_options(parser)
        @parts = { comments: true, annotations: true }
        @parts.each_key { |part| parser.on("--no-#{part}", "Leave out the #{part}") { @parts[part] = false } }
        output_option(parser)
        threads_option(parser)
        reading_options(parser)
        choosing_options(parser)
      end

      def output_format = :pgn

      def write(output, games) = PGN.write(output, games, format: :export, **@parts)
    end
  end
end
