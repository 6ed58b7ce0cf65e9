# frozen_string_literal: true

module PGN
  # A short line of moves, as commands take and print it.
  module MoveList
    NUMBER = /(?<!\S)(?:\d*[.…]+|\d+(?!\S))/

    class << self
      # @return [Array<String>] the moves, without their numbers or commas
      def split(text) = Arguments.move(text).tr(',', ' ').gsub(NUMBER, ' ').split

      # @return [Array] the moves of a text or a list, or else the one move
      def from(moves)
        return split(moves) if moves.is_a?(String)

        moves.is_a?(Enumerable) && !moves.is_a?(Struct) && !Arguments.keyed?(moves) ? moves.to_a : [moves]
      end

      # @return [String] `moves` in SAN, with their numbers
      def numbered(position, moves)
        moves.each_with_index.map do |move, ply|
          white = position.player == :white
          number = "#{position.fullmove}#{white ? '.' : '...'} " if white || ply.zero?
          "#{number}#{position.san(move)}".tap { position = position.move(move) }
        end.join(' ')
      end
    end
  end
end
