# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 explore`
    class Explore < QueryCommand
      EXAMPLE = "pgn2 explore games.pgn --moves '1. e4 c5 2. Nf3' --min-elo 2400\n" \
                'pgn2 explore games.pgn --black Rapport --depth 12 --min-games 3'
      HEADINGS = ['Move', 'Games', '1-0', '1/2', '0-1', 'White scores', "Mover's rating", 'Opening'].freeze
      NO_MOVES = 'No game has a move from this position.'
      FORMATS = %i[pgn json].freeze
      LEFT_OUT = {
        elsewhere: 'Games with no move from the first position, which count only if they transpose',
        unfinished: 'Unfinished games, which are left out of scores and performance',
        unrated: "Games that lack a rating, which are left out of the other side's performance"
      }.freeze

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
        tree_options(parser)
      end

      def tree_options(parser)
        @tree = {}
        parser.on('--depth N', 'Give a tree, N plies deep') do |text|
          @tree[:depth] = whole_number(text, '--depth', Reports::OpeningTree::DEPTHS)
        end
        parser.on('--min-games N', "Leave out the tree's moves with fewer games") do |text|
          @tree[:min_games] = whole_number(text, '--min-games', 1..)
        end
        to_option(parser, FORMATS, 'pgn for the tree as one game, or json')
      end

      def output_format = chosen_format(FORMATS, :text)

      def appends? = false

      def may_replace_input? = false

      def call(paths)
        with_report(paths) do |database|
          next tree(Reports::OpeningTree.new(database, **@start, **@tree)) if @tree.any? || output_format == :pgn

          moves = database.explore(**@start)
          output_format == :json ? json(moves) : lines(moves)
        end
      end

      def tree(tree)
        return tree.public_send(output_format) unless output_format == :text
        return no_tree if tree.empty?

        notes = Reports::Labels.notes(tree.left_out, LEFT_OUT)
        tree.table.concat(*notes.map { "\n#{_1}" })
      end

      def no_tree
        @tree[:min_games] ? "No move from this position has #{count_of_games(@tree[:min_games])}." : NO_MOVES
      end

      def lines(moves)
        return NO_MOVES if moves.empty?

        rows = moves.map do |move|
          [*move.values_at(:san, :games, :white_wins, :draws, :black_wins), percent(move[:score]),
           move[:average_rating] || '-', move.values_at(:eco, :opening).join(' ')]
        end
        table([HEADINGS, *rows], words: [0, HEADINGS.size - 1], fit: true)
      end
    end
  end
end
