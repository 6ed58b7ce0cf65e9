# frozen_string_literal: true

module PGN
  module Render
    # The border of a diagram, which shows each side's pocket or remaining checks along its own edge of the board.
    #
    # It runs all the way round, so that a diagram is square in every variant.
    module Frame
      WIDTH = 72
      SIDE = 800 + (2 * WIDTH)
      COLOR = '#dccaa9'
      # Room for a piece and two digits.
      SLOT = 150
      PLUS = 'M39 16h22v23h23v22H61v23H39V61H16V39h23z'

      class << self
        def needed?(position) = !(Reserves.pockets(position) || Reserves.checks(position)).nil?

        # @param board [Array] the layers of the board
        def around(board, position, flipped)
          top, bottom = flipped ? %i[white black] : %i[black white]
          [%(<path fill="#{COLOR}" d="M0 0h#{SIDE}v#{SIDE}H0z"/>), row(position, top, 0),
           row(position, bottom, SIDE - WIDTH), %(<g transform="translate(#{WIDTH} #{WIDTH})">), board, '</g>']
        end

        private

        def row(position, color, top)
          items(position, color).each_with_index.map do |(attributes, drawing, count), index|
            picture = %(<g transform="scale(#{WIDTH / 100.0})">#{drawing}</g>)
            number = %(<g transform="translate(#{WIDTH} 18) scale(2.5)">#{Artwork.number(count)}</g>)
            %(<g #{attributes} transform="translate(#{WIDTH + (index * SLOT)} #{top})">#{picture}#{number}</g>)
          end
        end

        def items(position, color)
          checks = Reserves.checks(position)
          return [['class="remaining-checks"', Artwork.shape(PLUS, color), checks.fetch(color)]] if checks

          position.pocket(color).map do |letter, count|
            piece = color == :white ? letter : letter.downcase
            [%(class="pocket" data-piece="#{piece}"), Artwork.piece(piece), count]
          end
        end
      end
    end
  end
end
