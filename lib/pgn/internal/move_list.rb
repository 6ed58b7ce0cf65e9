# frozen_string_literal: true

module PGN
  # A short line of moves, as commands take and print it.
  module MoveList
    NUMBER = /(?<!\S)(?:\d*[.…]+|\d+(?!\S))/

    class << self
      # @return [Array<String>] the moves, without their numbers or commas
      def split(text) = Arguments.move(text).tr(',', ' ').gsub(NUMBER, ' ').split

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
