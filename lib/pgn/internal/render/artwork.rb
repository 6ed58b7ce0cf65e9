# frozen_string_literal: true

module PGN
  module Render
    # The board, its coordinates and the pieces, as SVG elements.
    #
    # Nothing here has an id, a style sheet or a font, so diagrams that share a page cannot disturb each other.
    module Artwork
      LIGHT = '#f0e4ca'
      DARK = '#b8946d'
      INK = '#1d1a19'
      LAST_MOVE = 'fill="#e8c91c" fill-opacity=".45"'
      # Rings stand in for a gradient, which would need an id.
      GLOW = 50.step(20, -2).map { |radius| %(<circle cx="50" cy="50" r="#{radius}"/>) }.join.freeze
      CHECK = %(<g fill="#e5190f" fill-opacity=".14">#{GLOW}</g>).freeze

      # How each class of path in `data/pieces/` is painted. A glint parts two dark shapes, so only Black has it.
      WHITE_PAINT = {
        'body' => 'fill="#fffdf7"',
        'shade' => 'fill="#4a3413" fill-opacity=".16" stroke="none"',
        'line' => 'fill="none" stroke-width="2.4"',
        'mark' => %(fill="#{INK}" stroke="none")
      }.each_value(&:freeze).freeze
      BLACK_PAINT = {
        'body' => 'fill="#403c3d"',
        'shade' => 'fill="#0c0a0a" fill-opacity=".38" stroke="none"',
        'line' => 'fill="none" stroke="#ddd6cb" stroke-width="2.2"',
        'glint' => 'fill="none" stroke="#ddd6cb" stroke-width="2.2"',
        'mark' => 'fill="#eee8de" stroke="none"'
      }.freeze
      ROUND = 'stroke-linecap="round" stroke-linejoin="round"'

      class << self
        # One piece, by its FEN letter, in a square at the origin.
        def piece(letter) = (Ractor.current[:pgn2_pieces] ||= {})[letter] ||= paint(letter)

        # The 64 squares, which look the same from either side.
        def board
          dark = Squares::NAMES.select { |square| Squares.dark?(square) }.map { Squares.outline(_1, false) }
          %(<path fill="#{LIGHT}" d="M0 0h800v800H0z"/><path fill="#{DARK}" d="#{dark.join}"/>)
        end

        # Ranks in the corners of the left file, and files in those of the bottom rank.
        def coordinates(flipped)
          rows = Squares.in_view(flipped).each_slice(8).to_a
          ranks = rows.map { |row| label(row.first[1], row.first, flipped, 4, 4) }
          files = rows.last.map { |square| label(square[0], square, flipped, 85, 79) }
          %(<g class="coordinates" fill="none" stroke-width="2.2" #{ROUND}>#{ranks.join}#{files.join}</g>)
        end

        # Any outline, painted as a piece of that colour.
        def shape(outline, color)
          body = (color == :white ? WHITE_PAINT : BLACK_PAINT).fetch('body')
          %(<path #{body} stroke="#{INK}" stroke-width="3.2" #{ROUND} d="#{outline}"/>)
        end

        # A whole number, in the digits of the coordinates.
        def number(count)
          digits = count.to_s.chars.map.with_index do |digit, index|
            %(<path transform="translate(#{index * 12} 0)" d="#{glyph(digit)}"/>)
          end
          %(<g fill="none" stroke="#{INK}" stroke-width="2" #{ROUND}>#{digits.join}</g>)
        end

        # The same drawing, moved to a square.
        def place(drawing, square, flipped, attributes)
          %(<g #{attributes} transform="translate(#{Squares.corner(square, flipped).join(' ')})">#{drawing}</g>)
        end

        private

        def paint(letter)
          paint = letter == letter.upcase ? WHITE_PAINT : BLACK_PAINT
          parts = paths("pieces/#{PIECE_NAMES.fetch(letter.upcase)}.svg").filter_map do |kind, outline|
            %(<path #{paint[kind]} d="#{outline}"/>) if paint.key?(kind)
          end
          %(<g stroke="#{INK}" stroke-width="3.2" #{ROUND}>#{parts.join}</g>).freeze
        end

        def label(character, square, flipped, right, down)
          x, y = Squares.corner(square, flipped)
          outline = glyph(character)
          color = Squares.dark?(square) ? '#fffaf0' : '#7d5c39'
          %(<path stroke="#{color}" transform="translate(#{x + right} #{y + down}) scale(1.1)" d="#{outline}"/>)
        end

        def glyph(character) = (Ractor.current[:pgn2_glyphs] ||= paths('coordinates.svg').to_h).fetch(character)

        def paths(file) = Render.data(file).scan(/<path class="(\w+)" d="([^"]+)"/)
      end
    end
  end
end
