# frozen_string_literal: true

module PGN
  class Position
    # What Lichess's variants add to a position.
    module Variants
      POCKET_ORDER = 'PNBRQ'
      private_constant :POCKET_ORDER

      # @return [Symbol] `:standard` for chess and Chess960, or else such as `:crazyhouse`
      def variant = (@native || @fields).variant.to_sym

      # Whether the variant's own rule has ended the game.
      def variant_end? = native.variant_end?

      # @return [Symbol, nil] the player who has won by the variant's own rule
      def variant_winner = native.variant_winner

      # @return [Hash{String => Integer}] what `color` may drop, by upper-case letter. It is empty but in Crazyhouse
      def pocket(color = player)
        POCKET_ORDER.chars.zip(setup.pocket(Arguments.white?(color))).reject { |_, count| count.zero? }.to_h
      end

      # @return [Array<String>] the squares of the pieces that go into a pocket as pawns
      def promoted = square_names(setup.promoted)

      # @return [Integer, nil] how many more checks `color` must give to win at Three-check
      def remaining_checks(color = player) = setup.remaining_checks(Arguments.white?(color))
    end
    private_constant :Variants
  end
end
