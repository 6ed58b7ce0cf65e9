# frozen_string_literal: true

module PGN
  # Sets of squares as Integers, where a1 is bit 0, b1 is bit 1 and h8 is bit 63; and the attack tables.
  module Bitboard
    autoload :Engine, "#{__dir__}/bitboard/engine"

    class << self
      # The one or two squares on which a pawn captures.
      def pawn_attacks(square, color) = attacks(Arguments.white?(color) ? 'P' : 'p', square)

      # The squares that a pawn advances to, two of them from its first square, stopping short of `occupied`.
      def pawn_pushes(square, color, occupied = 0)
        Native::Bitboard.pawn_pushes(Arguments.square(square), Arguments.white?(color), Arguments.bitboard(occupied))
      end

      def knight_attacks(square) = attacks('N', square)

      def king_attacks(square) = attacks('K', square)

      # Each line ends on its first `occupied` square, which it includes.
      def rook_attacks(square, occupied = 0) = attacks('R', square, occupied)

      # (see .rook_attacks)
      def bishop_attacks(square, occupied = 0) = attacks('B', square, occupied)

      # (see .rook_attacks)
      def queen_attacks(square, occupied = 0) = attacks('Q', square, occupied)

      # The squares after `from`, up to and including `to`. None unless they share a rank, file or diagonal.
      def ray(from, to) = Native::Bitboard.ray(Arguments.square(from), Arguments.square(to))

      # A {.ray} without `to`.
      def between(from, to) = ray(from, to) & ~(1 << Arguments.square(to))

      # @return [Integer] the moves that a king needs on an empty board
      def distance(from, to) = Native::Bitboard.distance(Arguments.square(from), Arguments.square(to))

      # @return [Integer] the steps along files and ranks
      def manhattan_distance(from, to)
        Native::Bitboard.manhattan_distance(Arguments.square(from), Arguments.square(to))
      end

      # @return [Integer] the moves that a knight needs on an empty board
      def knight_distance(from, to) = Native::Bitboard.knight_distance(Arguments.square(from), Arguments.square(to))

      # @return [Array<String>] sorted by name
      def squares(bitboard) = Native::Bitboard.names(Arguments.bitboard(bitboard))

      # Takes square names, listed or in an Array.
      def from_squares(*squares)
        names = squares.flat_map { |square| square.is_a?(Enumerable) ? square.to_a : [square] }
        names.reduce(0) { |bitboard, name| bitboard | (1 << Arguments.square(name)) }
      end

      private

      def attacks(piece, square, occupied = 0)
        Native::Bitboard.attacks(piece, Arguments.square(square), Arguments.bitboard(occupied))
      end
    end
  end
end
