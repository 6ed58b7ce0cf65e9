# frozen_string_literal: true

module PGN
  class Position
    # Attacks, checks, pins and bitboards. These work on any board, and lists of squares are sorted by name.
    module Attacks
      def in_check? = setup.checkers != 0

      # @return [Array<String>] the squares of the pieces that give check
      def checkers = square_names(setup.checkers)

      # Whether the king is in a check that no legal last move can have given, such as one from two knights.
      # @raise [InvalidPositionError] unless the position is playable
      def impossible_check? = native.impossible_check?

      # @return [Array<String>] the squares of `color`'s pieces that attack `square`, pinned or not
      def attackers(square, color = next_player) = square_names(attacker_bits(square, color))

      def attacked?(square, color = next_player) = attacker_bits(square, color) != 0

      # @return [Array<String>] the squares that the piece on `square` attacks or defends
      def attacks(square) = square_names(setup.attacks(Arguments.square(square)))

      # @return [Array<String>] the squares of `color`'s pieces that are pinned to their king
      def pinned(color = player) = square_names(setup.pinned(Arguments.white?(color)))

      # @return [Array<String>] the line from the king, left out, to the piece that pins `square`; or none
      def pin_ray(square) = square_names(setup.pin_ray(Arguments.square(square)))

      # @return [Integer] the squares that block a check: all of them with no check, none with two
      def push_mask = setup.push_mask

      # @return [Integer] the square of the checker: all of them with no check, none with two
      def capture_mask = setup.capture_mask

      # @param which [String, Symbol, nil] a FEN letter (so `'b'` is Black's bishops), a player, or nil for all
      # @return [Integer] a1 is bit 0
      def bitboard(which = nil)
        return bitboard(:white) | bitboard(:black) if which.nil?
        return setup.piece_bitboard(which) if Arguments::PIECES.include?(which)

        Arguments.refuse(which, 'a FEN letter, :white or :black') unless Arguments::PLAYERS.key?(which)
        setup.side_bitboard(Arguments.white?(which))
      end

      # @return [Integer] White's lead in pawns, counting 3 for a knight or bishop, 5 for a rook and 9 for a queen
      def material = setup.material

      private

      def attacker_bits(square, color) = setup.attackers(Arguments.square(square), Arguments.white?(color))

      def square_names(bitboard) = Native::Bitboard.names(bitboard)
    end
    private_constant :Attacks
  end
end
