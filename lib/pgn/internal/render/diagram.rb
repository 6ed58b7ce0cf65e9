# frozen_string_literal: true

module PGN
  module Render
    # One position as an SVG document, which can also stand inside an HTML page.
    class Diagram
      SIZES = (1..100_000)

      # The options that show a step's own move, marks and comment.
      def self.options_for(step)
        { last_move: step.squares, arrows: step.arrows, highlights: step.highlights,
          title: ("Chess position after #{step.label}" if step.label), description: step.text }
      end

      def self.checked_size(size, sizes = SIZES)
        raise WrongTypeError, "size must be a number, not #{size.class}" unless size.is_a?(Numeric) && size.real?
        raise InvalidArgumentError, "size must be from 1 to #{sizes.end} pixels, not #{size}" unless sizes.cover?(size)

        size == size.to_i ? size.to_i : size.to_f
      end

      def initialize(position, size:, flipped:, last_move:, arrows:, highlights:, coordinates:, title:, description:)
        @position = position
        @size = Diagram.checked_size(size)
        @flipped = flipped
        @last_move = LastMove.squares(last_move, position)
        @arrows = Marks.arrows(arrows, flipped)
        @highlights = Marks.highlights(highlights, flipped)
        @coordinates = coordinates
        @title = title.nil? ? 'Chess position' : Text.utf8(title)
        @description = description.nil? ? nil : Text.utf8(description)
      end

      def to_s
        side = Frame.needed?(@position) ? Frame::SIDE : 800
        drawing = Frame.needed?(@position) ? Frame.around(board, @position, @flipped) : board
        <<~SVG
          <svg xmlns="http://www.w3.org/2000/svg" width="#{@size}" height="#{@size}" viewBox="0 0 #{side} #{side}" role="img">
          #{[text_alternative, drawing].flatten.compact.join("\n")}
          </svg>
        SVG
      end

      private

      def board
        [Artwork.board, last_move, marks(@highlights, 'highlight'), check,
         (Artwork.coordinates(@flipped) if @coordinates), pieces, marks(@arrows, 'arrow')]
      end

      def text_alternative
        state = [*Caption.variant(@position), Caption.turn(@position)].map { "#{_1}." }
        words = [*state, Caption.pieces(@position), *Reserves.sentences(@position), *@description].join(' ')
        ["<title>#{Markup.escape(@title)}</title>", "<desc>#{Markup.escape(words)}</desc>"]
      end

      def last_move
        @last_move.map do |square|
          %(<path class="last-move" #{Artwork::LAST_MOVE} d="#{Squares.outline(square, @flipped)}"/>)
        end
      end

      def check
        square = Squares.checked_king(@position)
        Artwork.place(Artwork::CHECK, square, @flipped, 'class="check"') if square
      end

      def pieces
        Squares.pieces(@position).map do |square, letter|
          attributes = %(class="piece" data-piece="#{letter}" data-square="#{square}")
          Artwork.place(Artwork.piece(letter), square, @flipped, attributes)
        end
      end

      def marks(paths, kind)
        paths.map { |path| %(<path class="#{kind}" #{path.map { |name, value| %(#{name}="#{value}") }.join(' ')}/>) }
      end
    end
  end
end
