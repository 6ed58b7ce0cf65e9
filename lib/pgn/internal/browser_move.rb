# frozen_string_literal: true

module PGN
  # A move as a board in a browser sends it: `from`, `to` and perhaps `promotion`, under string or symbol keys.
  module BrowserMove
    PROMOTIONS = { 'queen' => 'q', 'rook' => 'r', 'bishop' => 'b', 'knight' => 'n', 'king' => 'k' }
                 .each_value(&:freeze).freeze
    DROPPED = /\A[PNBRQ]@\z/i

    class << self
      # @param native [Native::Position, nil] where it is played. Without one, only the squares are kept
      # @return [String] the move's text, which need not be legal
      def text(move, native)
        dropped = dropped(move)
        return "#{dropped.upcase}#{square(move, :to)}" if dropped

        from, to = %i[from to].map { |key| square(move, key) }
        return "#{from}#{to}" unless native

        promotes = native.promotes?(Arguments.square(from), Arguments.square(to))
        castling(move, native, [from, to]) || "#{from}#{to}#{promotion(move) if promotes}"
      end

      private

      def field(move, key) = move.fetch(key) { move.fetch(key.name, nil) }

      def word(value) = value.is_a?(String) || value.is_a?(Symbol) ? Text.utf8(value.to_s) : value

      def square(move, key)
        name = word(field(move, key))
        Arguments::SQUARE_BITS.key?(name) ? name : refuse(key, name, 'a square, from "a1" to "h8"')
      end

      # A drop comes from `N@`, as `destinations` has it, or has a piece and no origin, as `describe` has it.
      def dropped(move)
        origin = word(field(move, :from)) || "#{word(field(move, :piece))}@"
        origin if origin.is_a?(String) && origin.match?(DROPPED)
      end

      def promotion(move)
        piece = word(field(move, :promotion))
        return if !piece || piece == ''

        name = piece.downcase if piece.is_a?(String)
        PROMOTIONS.value?(name) ? name : PROMOTIONS[name] || refuse(:promotion, piece, 'q, r, b or n')
      end

      # In Chess960 a king may castle by one square or by none, which its two squares alone cannot say.
      def castling(move, native, squares)
        san = word(field(move, :san))
        san if san.is_a?(String) && san.start_with?('O-O') && native.legal?(san) &&
               native.describe(san).first(2) == squares
      end

      def refuse(key, value, meaning)
        raise IllegalMoveError, "illegal move (its #{key}: is #{value.inspect[0, 80]}, which is not #{meaning})"
      end
    end
  end
end
