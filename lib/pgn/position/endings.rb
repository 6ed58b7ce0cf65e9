# frozen_string_literal: true

module PGN
  class Position
    # The ways in which one position ends a game. Repetition needs the {Game}.
    module Endings
      def checkmate? = native.checkmate?

      def stalemate? = native.stalemate?

      # Whether neither side, or else `color`, has the material to win, even with the other's help.
      # A player whose flag falls draws if this holds for the opponent.
      def insufficient_material?(color = nil)
        color.nil? ? setup.insufficient_material? : setup.cannot_mate?(Arguments.white?(color))
      end

      # Whether each side has made fifty moves without a capture or a pawn move, and the last did not mate.
      def fifty_move?
        Native::Endings.fifty_move_draw?(native)
      rescue InvalidPositionError
        Native::Endings.fifty_moves?(halfmove)
      end

      # @return [Symbol, nil] `:variant_end`, `:checkmate`, `:stalemate`, or `:draw` for insufficient material or
      #   fifty moves
      def outcome = Native::Endings.outcome(native)
    end
    private_constant :Endings
  end
end
