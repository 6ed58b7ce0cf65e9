# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 filter`
    class Filter < QueryCommand
      EXAMPLE = 'pgn2 filter twic*.zip --player carlsen --since 2024 --unique -o carlsen.pgn'

      private

      def streams? = true

      def splits? = true

      def output_format = :pgn

      def call(paths) = with_database(paths) { |database, output| @destination.check_count(database.filter(output)) }
    end
  end
end
