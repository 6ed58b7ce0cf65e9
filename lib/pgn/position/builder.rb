# frozen_string_literal: true

module PGN
  class Position
    # What {Position.build} yields: an empty board, with White to move.
    class Builder
      attr_accessor :player, :en_passant, :halfmove, :fullmove
      # @return [Array<String>, String, nil] nil gives every right whose king and rook are at home
      attr_accessor :castling

      # @api private
      def initialize(chess960: false, variant: nil)
        @board = Board.new(Array.new(8) { Array.new(8) })
        @player = :white
        @halfmove = 0
        @fullmove = 1
        @chess960 = chess960
        @variant = Variant.native_name(variant)
      end

      # Puts a piece, given as its FEN letter, in place of whatever is on the square.
      def place(square, piece)
        @board.update(square, piece)
        self
      end

      # Empties a square.
      def remove(square) = place(square, nil)

      # @api private
      def to_position
        rights = castling ||
                 Native::Setup.from_fen("#{@board.fen_board_string} w KQkq", @chess960, @variant).live_castling
        Position.new(@board.dup, player, rights, en_passant, halfmove, fullmove, chess960: @chess960, variant: @variant)
      end
    end
  end
end
