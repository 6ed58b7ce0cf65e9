# frozen_string_literal: true

module PGN
  class Tree
    # Makes a game of each path from the root to a leaf.
    class Split
      # These tell how the main line ended, which says nothing of the others.
      ENDING_TAGS = %w[Termination PlyCount].freeze

      def initialize(game)
        @game = game
      end

      def each
        path = []
        Walk.each_line(@game.moves, nil) do |moves, branching_ply, walk|
          path.slice!((branching_ply || 0)..)
          moves.each do |move|
            walk.branch(move) { path.size } if move.variations?
            path << move
          end
          copies = path.map { |move| Copy.move(move) }
          yield branching_ply ? side_line(copies) : game(copies, Copy.tags(@game), @game.result)
        end
      end

      private

      def side_line(moves)
        tags = Copy.tags(@game)&.except(*ENDING_TAGS)
        tags&.each_key { |name| tags[name] = +'*' if 'Result'.casecmp?(name.to_s) }
        game(moves, tags, '*')
      end

      def game(moves, tags, result) = Copy.game(moves, tags, result, @game.comment)
    end
  end
end
