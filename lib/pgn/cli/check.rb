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
      end

      def call(paths)
        protect_inputs(paths)
        with_games(paths) do |output|
          @output = output
          total = 0
          each_batch(Native::Run.method(:check)) { |_, games| total += games }
          @progress.clear
          output.puts "#{count_of_games(total)}, #{bad_games} bad"
        end
      end

      # The bad games are this command's results.
      def report(error) = @output.puts(error.message)
    end
  end
end
