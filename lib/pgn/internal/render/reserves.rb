# frozen_string_literal: true

module PGN
  module Render
    # What a variant keeps beside the board: the pockets of Crazyhouse, and the checks that Three-check still needs.
    module Reserves
      class << self
        # @return [Hash{Symbol => Hash}, nil] by colour, if the variant has pockets
        def pockets(position) = (by_color { position.pocket(_1) } if position.variant == :crazyhouse)

        # @return [Hash{Symbol => Integer}, nil] by colour, if the variant counts checks
        def checks(position) = (by_color { position.remaining_checks(_1) } if position.variant == :three_check)

        # @return [Array<String>] a sentence for each side, such as "White's pocket: 2 pawns, 1 knight.", or none
        def sentences(position)
          pockets(position)&.map { |color, pocket| "#{color.capitalize}'s pocket: #{contents(pocket)}." } ||
            checks(position)&.map { |color, count| "#{color.capitalize} needs #{counted(count, 'more check')}." } || []
        end

        private

        def by_color = Position::PLAYERS.to_h { |color| [color, yield(color)] }

        def contents(pocket)
          pocket.empty? ? 'empty' : pocket.map { |letter, count| counted(count, PIECE_NAMES.fetch(letter)) }.join(', ')
        end

        def counted(count, noun) = "#{count} #{noun}#{'s' unless count == 1}"
      end
    end
  end
end
