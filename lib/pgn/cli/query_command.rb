# frozen_string_literal: true

require_relative 'game_command'
require_relative 'tables'

module PGN
  module CLI
    # What the commands that work on every core share.
    #
    # A subclass declares its own options in `own_options`, and does its job inside `with_database`.
    class QueryCommand < GameCommand
      include Tables

      USAGE = '[options] [FILE...]'

      private

      def define_options(parser)
        own_options(parser)
        output_option(parser)
        threads_option(parser)
        reading_options(parser, shard: true)
        choosing_options(parser)
      end

      def own_options(_parser) = nil

      def validate_option(parser, default)
        parser.on('--[no-]validate', 'Replay the games and report illegal moves, even if no',
                  "criterion needs the moves (default: #{default})") { |choice| reader_options[:validate] = choice }
      end

      # Yields the database, and where results go.
      # @return [Integer] the exit status
      def with_database(paths) = with_games(paths) { |output| yield bulk, output }

      # For a command whose results are a few lines, which the block gives.
      def with_report(paths)
        with_database(paths) do |database, output|
          report = yield database
          @progress.clear
          output.puts report
        end
      end
    end
  end
end
