# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 count`
    class Count < QueryCommand
      EXAMPLE = 'pgn2 count lichess.pgn.zst --min-elo 2200 --eco B20-B99'

      private

      def own_options(parser) = validate_option(parser, 'no')

      def output_format = :number

      def call(paths) = with_report(paths, &:count)
    end
  end
end
