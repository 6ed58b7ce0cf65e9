# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 export`
    class Export < QueryCommand
      EXAMPLE = 'pgn2 export lichess.pgn.zst --to csv --per move --tags WhiteElo,BlackElo -o moves.csv'

      private

      def streams? = true

      def own_options(parser)
        @layout = {}
        parser.on('--to FORMAT', 'csv or jsonl for a table, fen or epd for a line for each',
                  'position, training for a binary record for each move',
                  "(default: by -o's extension, or csv)") { |format| @layout[:to] = format }
        parser.on('--per ROW', 'A row for each game (the default), or for each move') { |row| @layout[:per] = row }
        parser.on('--tags A,B', 'The tag columns') { |tags| @layout[:tags] = tags }
        parser.on('--no-header', "Leave out the CSV's line of names") { @layout[:header] = false }
      end

      def output_format = layout.format

      def layout = Bulk::Layout.new(output_path, **@layout)

      def call(paths)
        if layout.binary? && !output_path && stdout.tty?
          raise UsageError, 'give -o FILE: training data cannot be shown in a terminal'
        end

        with_database(paths) { |database, output| database.export(output, layout) }
      end
    end
  end
end
