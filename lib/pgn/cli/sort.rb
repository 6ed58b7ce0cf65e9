# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 sort`
    class Sort < QueryCommand
      EXAMPLE = 'pgn2 sort games.pgn --by -WhiteElo,Date -o strongest.pgn'

      private

      def own_options(parser)
        parser.on('--by TAGS', "The tags to sort by (default: #{Bulk::Sort::DEFAULT_ORDER}).",
                  'With - before it, as in -WhiteElo, a tag descends') { |tags| (@by ||= []) << tags }
      end

      def output_format = :pgn

      def call(paths)
        order = Bulk::Sort.order(@by)
        with_games(paths) do |output|
          games = bulk(type: Bulk::Sort).sort_into(output, order) { |slip| mention(slip) if @by }
          @destination.check_count(games)
        end
      end
    end
  end
end
