# frozen_string_literal: true

module PGN
  # Attacks on a bare {Board}, by 0x88 index. {Position} answers the same by square name.
  module Attack
    class << self
      # @return [Integer, nil] the index of `color`'s king
      def king_idx(board, color)
        kings = setup(board).piece_bitboard(Arguments.white?(color) ? 'K' : 'k')
        board.index_of(Native::Bitboard.names(kings).first) unless kings.zero?
      end

      # Whether a piece of `color` attacks the square.
      def attacked?(board, index, color) = !attackers(board, index, color).empty?

      # @return [Array<String>] the squares of `color`'s pieces that attack the square, sorted
      def attackers(board, index, color)
        bits = setup(board).attackers(Arguments.square(board.square_name(index)), Arguments.white?(color))
        Native::Bitboard.names(bits)
      end

      private

      def setup(board) = Native::Setup.from_fen(Arguments.instance(board, Board).fen_board_string, false, nil)
    end
  end
end
