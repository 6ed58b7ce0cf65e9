# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 explore`
    class Explore < QueryCommand
      EXAMPLE = "pgn2 explore games.pgn --moves '1. e4 c5 2. Nf3' --min-elo 2400"
      HEADINGS = ['Move', 'Games', '1-0', '1/2', '0-1', 'White scores', "Mover's rating", 'Opening'].freeze

      private

      def criteria_options = super.except(:fen, :moves)

      def own_options(parser)
        @start = {}
        parser.on('--fen FEN', 'The position, reached by any move order', '(default: the starting position)') do |fen|
          set_once(@start, :fen, fen, '--fen')
        end
        parser.on('--moves MOVES', 'The position after these moves') do |moves|
          set_once(@start, :moves, moves, '--moves')
        end
        parser.on('--json', 'Print JSON') { @json = true }
      end

      def output_format = json? ? :json : :text

      def call(paths)
        with_report(paths) do |database|
          moves = database.explore(**@start)
          json? ? json(moves) : lines(moves)
        end
      end

      def lines(moves)
        return 'No game has a move from this position.' if moves.empty?

        rows = moves.map do |move|
          [*move.values_at(:san, :games, :white_wins, :draws, :black_wins), percent(move[:score]),
           move[:average_rating] || '-', move.values_at(:eco, :opening).join(' ')]
        end
        table([HEADINGS, *rows], words: [0, HEADINGS.size - 1])
      end
    end
  end
end
