# frozen_string_literal: true

module PGN
  class Game
    # What a game has handed out of its moves.
    #
    # A caller may edit a plain `Array` or `String` at any time, and Ruby tells nobody. So once a game has handed
    # one out, each call checks what it relies on. Until then only the gem edits the moves, and nothing needs checking.
    module HandedOut
      private

      # The main line, for code that lets none of it out.
      def own_moves = @moves || CacheLock.hold { @moves || build_moves }

      def build_moves
        @moves = @source.moves
        @position_cache&.adopt(@moves)
        @moves
      end

      # For an array of the game's moves, or one of them: either reaches all that is below it.
      def hand_out_moves
        hand_out_notations
        recheck_nodes
      end

      def hand_out_notations
        @notations_handed_out = true unless frozen?
      end

      # For moves that leave the game without their nodes being told.
      def recheck_nodes
        @recheck_nodes = true unless frozen?
      end

      # Whether a move may have been respelled, or replaced, behind the back of the {PositionCache}.
      def notations_handed_out? = @notations_handed_out || frozen?

      # Whether a move may have been moved or removed behind the back of its node.
      def recheck_nodes? = @recheck_nodes || frozen?
    end
    private_constant :HandedOut
  end
end
