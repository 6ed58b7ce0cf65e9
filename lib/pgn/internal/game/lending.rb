# frozen_string_literal: true

module PGN
  class Game
    # What a game has handed out of its moves.
    #
    # A caller may edit a plain `Array` or `String` at any time, and Ruby tells nobody. So once a game has lent
    # one, each call checks what it relies on. Until then only the gem edits the moves, and nothing needs checking.
    module Lending
      private

      # The main line, for code that lets none of it out.
      def own_moves = @moves || build_moves

      def build_moves
        @moves = @source.moves
        @position_cache&.adopt(@moves)
        @moves
      end

      # For an array of the game's moves, or one of them: either reaches all that is below it.
      def lend_moves
        lend_notations
        unsettle_nodes
      end

      def lend_notations
        @lent_notations = true unless frozen?
      end

      # For moves that leave the game without their nodes being told.
      def unsettle_nodes
        @unsettled_nodes = true unless frozen?
      end

      # Whether a move may have been respelled, or replaced, behind the back of the {PositionCache}.
      def lent_notations? = @lent_notations || frozen?

      # Whether a move may have been moved or removed behind the back of its node.
      def unsettled_nodes? = @unsettled_nodes || frozen?
    end
    private_constant :Lending
  end
end
