# frozen_string_literal: true

require_relative 'game_command'

module PGN
  module CLI
    # `pgn2 check`
    class Check < GameCommand
      USAGE = '[options] [FILE...]'
      EXAMPLE = 'pgn2 check games.pgn twic1599g.zip --rejects bad.pgn'

      private

      def define_options(parser)
        output_option(parser)
        threads_option(parser)
        reading_options(parser, shard: true)
        choosing_options(parser)
      end

      def call(paths)
        with_games(paths) do |output|
          @output = output
          found = bulk.check
          @progress.clear
          output.puts "#{count_of_games(found.games)}, #{found.bad} bad"
        end
      end

      # The bad games are this command's results.
      def report(error) = @output.puts(error.message)

      def note(warning)
        @progress.clear
        stderr.puts warning.message
      end
    end
  end
end
