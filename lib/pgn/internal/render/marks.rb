# frozen_string_literal: true

module PGN
  module Render
    # The shapes of arrows and highlights.
    module Marks
      COLORS = { green: '#1c7d3c', red: '#c62f24', yellow: '#f0a400', blue: '#1f62c4' }.freeze
      # Half of an arrow that points left at the origin: the tip, a barb and the neck.
      HEAD = [[6, 0], [44, 24], [44, 8.5]].each(&:freeze).freeze
      # The tail stops short of the centre, to leave the piece there in view.
      TAIL_GAP = 24
      COLORED_ARROW = /\A[RBrb](?:[a-h][1-8]){2}/

      class << self
        # @return [Array<Hash>] the attributes of a path for each arrow
        def arrows(marks, flipped)
          read(marks, Arrow) { |mark| squares_of(mark) }.map do |mark|
            path(mark.from == mark.to ? ring(mark.to, flipped) : arrow(mark.from, mark.to, flipped), mark, '.8')
          end
        end

        # @return [Array<Hash>] the attributes of a path for each highlight
        def highlights(marks, flipped)
          read(marks, Highlight).map do |mark|
            path(Squares.outline(mark.square, flipped), mark, '.55')
          end
        end

        private

        def read(marks, kind)
          (marks.is_a?(Array) ? marks : [marks].compact).map do |mark|
            given = mark.is_a?(Symbol) ? mark.name : mark
            kind.from(block_given? ? yield(given) : given)
          rescue InvalidArgumentError => e
            raise InvalidArgumentError, "cannot draw #{mark.inspect[0, 80]}: #{e.message}"
          end
        end

        # A move stands for its squares. "Rd1d8" and "Bc1f4" are no moves here, but red and blue arrows.
        # A drop comes from nowhere, and so circles its square.
        def squares_of(mark)
          return [mark.from || mark.to, mark.to] if mark.is_a?(Position::MoveDescription)
          return mark unless mark.is_a?(String)

          text = Text.utf8(mark)
          squares = Native::Spelling.squares(text, true) unless COLORED_ARROW.match?(text)
          squares *= 2 if squares && text.include?('@')
          squares&.size == 2 ? squares : mark
        end

        def path(outline, mark, opacity) = { 'd' => outline, 'fill' => COLORS.fetch(mark.color), 'opacity' => opacity }

        # Complex numbers turn the shape to its direction by one multiplication.
        def arrow(from, to, flipped)
          tip = centre(to, flipped)
          length, angle = (centre(from, flipped) - tip).polar
          side = [*HEAD, [length - TAIL_GAP, HEAD.last.last]].map { |point| Complex(*point) }
          points = (side + side.drop(1).reverse.map(&:conjugate)).map { tip + (_1 * Complex.polar(1, angle)) }
          "M#{points.flat_map(&:rectangular).map { |number| number.round(1) }.join(' ')}z"
        end

        # An arrow that goes nowhere circles its square. The inner circle runs backwards, which makes it a hole.
        def ring(square, flipped)
          x, y = centre(square, flipped).rectangular
          "M#{x - 48} #{y}a48 48 0 1 0 96 0a48 48 0 1 0-96 0zm7 0a41 41 0 1 1 82 0a41 41 0 1 1-82 0z"
        end

        def centre(square, flipped) = Complex(*Squares.corner(square, flipped).map { _1 + (Squares::SIDE / 2) })
      end
    end
  end
end
