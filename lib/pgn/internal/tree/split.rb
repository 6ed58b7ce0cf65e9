# frozen_string_literal: true

module PGN
  class Tree
    # Makes a game of each path from the root to a leaf, or of all that is below a node.
    class Split
      # These tell how the main line ended, which says nothing of the others.
      ENDING_TAGS = %w[Termination PlyCount].freeze

      def initialize(game)
        @game = game
      end

      def each
        path = []
        Walk.each_line(Arguments.moves_of(@game), nil) do |moves, branching_ply, walk|
          path.slice!((branching_ply || 0)..)
          moves.each do |move|
            walk.branch(move) { path.size } if move.variations?
            path << move
          end
          copies = path.map { |move| Copy.move(move) }
          yield branching_ply ? side_line(copies) : game(copies, Copy.tags(@game), @game.result)
        end
      end

      def subtree(node, place)
        tags, result = node.main_line? ? [Copy.tags(@game)&.except('PlyCount'), @game.result] : [side_tags, '*']
        moves = Copy.line(place.line.moves.drop(place.index + 1))
        Copy.game(moves, Game.from_position(node.position, tags:).tags, result, node.comment)
      end

      private

      def side_line(moves) = game(moves, side_tags, '*')

      def side_tags
        tags = Copy.tags(@game)&.except(*ENDING_TAGS)
        tags&.each_key { |name| tags[name] = +'*' if 'Result'.casecmp?(name.to_s) }
      end

      def game(moves, tags, result) = Copy.game(moves, tags, result, @game.comment)
    end
  end
end
