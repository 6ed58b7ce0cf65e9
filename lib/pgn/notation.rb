# frozen_string_literal: true

module PGN
  # SAN for a move given by its squares.
  module Notation
    class << self
      # @param promotion [String, nil] a piece's letter, in either case
      # @raise [IllegalMoveError]
      def san(position, from, to, promotion = nil)
        [from, to].each { |square| Arguments.square(square) }
        Arguments.instance(position, Position).san("#{from}#{to}#{Text.utf8(promotion.to_s).downcase}")
      end

      # As {.san}, in the position of a FEN.
      def san_from_fen(fen, from, to, promotion = nil) = san(Position.from_fen(fen), from, to, promotion)
    end
  end
end
