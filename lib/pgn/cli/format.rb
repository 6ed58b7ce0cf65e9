# frozen_string_literal: true

require_relative 'game_command'

module PGN
  module CLI
    # `pgn2 format`
    class Format < GameCommand
      USAGE = '[options] [FILE...]'
      EXAMPLE = 'pgn2 format messy.pgn --no-comments -o clean.pgn'

      private

      def define_options(parser)
        @parts = {}
        %i[comments variations annotations].each do |part|
          parser.on("--no-#{part}", "Leave out the #{part}") { @parts[part] = false }
        end
        output_option(parser)
        threads_option(parser)
        reading_options(parser, shard: true)
      end

      def streams? = true

      def output_format = :pgn

      def call(paths)
        with_games(paths) do |output|
          each_game { |game| output.write(game.to_pgn(format: :export, **@parts), "\n") }
        end
      end
    end
  end
end
