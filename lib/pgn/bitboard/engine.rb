# frozen_string_literal: true

module PGN
  module Bitboard
    # The native move generator on one fixed position, in UCI alone. For a program that searches, see {PGN::Engine}.
    class Engine
      # @raise [InvalidPositionError] an `ArgumentError`
      def initialize(fen)
        @position = Position.from_fen(fen)
      end

      # (see Position#perft)
      def perft(depth) = @position.perft(depth)

      # @return [Array<String>] sorted UCI
      def legal_moves = @position.legal_moves

      # Whether this is one of the {#legal_moves}, or a browser's `Hash` for one.
      def legal?(uci) = Arguments.keyed?(uci) ? @position.legal?(uci) : legal_moves.include?(uci)
    end
  end
end
