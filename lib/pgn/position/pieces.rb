# frozen_string_literal: true

module PGN
  class Position
    # What stands where. These work on any board.
    module Pieces
      # @return [String, nil] the FEN letter of the piece on `square`
      def piece_at(square) = setup.piece_at(Arguments.square(square))

      # @param which [String, Symbol, nil] a FEN letter, a player, or nil for all
      # @return [Hash{String => String}] FEN letters by square, sorted by name
      def pieces(which = nil) = square_names(bitboard(which)).to_h { |square| [square, piece_at(square)] }

      # @return [String, nil] the square of `color`'s king; nil unless there is exactly one
      def king(color = player)
        kings = square_names(bitboard(Arguments.white?(color) ? 'K' : 'k'))
        kings.first if kings.one?
      end

      # @return [Position] with the colours swapped and the ranks flipped
      def mirror = Position.allocate.__send__(:restore, setup.mirrored_fen, chess960?, variant)

      # @return [Integer, nil] Scharnagl's number, if this is one of the 960 starts with all its castling rights
      def chess960_number = setup.chess960_number

      # @return [String] eight rows of FEN letters and dots, with White at the bottom
      def to_ascii = Board.new(setup.squares).to_ascii
    end
    private_constant :Pieces
  end
end
