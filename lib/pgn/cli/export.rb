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
        parser.on('--to FORMAT', 'csv, jsonl, json or parquet for a table, fen or epd for a',
                  'line for each position, training for a binary record for',
                  "each move (default: by -o's extension, or csv)") { |format| @layout[:to] = format }
        parser.on('--per ROW', 'A row for each game (the default), or for each move') { |row| @layout[:per] = row }
        parser.on('--tags A,B', 'The tag columns') { |tags| @layout[:tags] = tags }
        parser.on('--columns A,B', "Add nags or comment to a move's row") { |names| @layout[:columns] = names }
        parser.on('--at-match', 'Write only the positions where the position test holds') { @layout[:at_match] = true }
        parser.on('--no-header', "Leave out the CSV's line of names") { @layout[:header] = false }
      end

      def appends? = true

      def output_format = layout.format

      def plan_output(paths)
        output_options[:table] = layout.table
        super
      end

      def layout = Bulk::Layout.new(output_path, **@layout)

      def call(paths)
        if layout.binary? && !output_path && stdout.tty?
          raise UsageError, "give -o FILE: #{Destination::Names.noun(output_format)} cannot be shown in a terminal"
        end

        with_database(paths) { |database, output| database.export(output, layout) }
      end
    end
  end
end
