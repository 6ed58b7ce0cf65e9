# frozen_string_literal: true

module PGN
  module Render
    # Where squares lie in a picture, and what stands on them.
    module Squares
      # A square's side, in the units of the drawings.
      SIDE = 100
      # In reading order, with White at the bottom.
      NAMES = 8.downto(1).flat_map { |rank| ('a'..'h').map { |file| "#{file}#{rank}".freeze } }.freeze
      INDEX = NAMES.each_with_index.to_h.freeze

      module_function

      # The names in reading order.
      def in_view(flipped) = flipped ? NAMES.reverse : NAMES

      def dark?(square) = INDEX.fetch(square).divmod(8).sum.odd?

      # @return [Array(Integer, Integer)] the x and y of the top left corner
      def corner(square, flipped)
        index = INDEX.fetch(square)
        row, column = (flipped ? 63 - index : index).divmod(8)
        [column * SIDE, row * SIDE]
      end

      # Path data that covers the square.
      def outline(square, flipped) = "M#{corner(square, flipped).join(' ')}h#{SIDE}v#{SIDE}h-#{SIDE}z"

      # Goes by the FEN, because handing out its board would make the position slower ever after.
      # @return [Hash{String => String}] FEN letters by square
      def pieces(position)
        cells = position.fen[/[^\s\[]+/].delete('/~').gsub(/\d/) { |count| ' ' * count.to_i }
        NAMES.zip(cells.chars).reject { |_, letter| letter == ' ' }.to_h
      end

      # @return [String, nil] the square of the king that is in check
      def checked_king(position)
        Bitboard.squares(position.bitboard(position.player == :white ? 'K' : 'k')).first if position.in_check?
      end
    end
  end
end
