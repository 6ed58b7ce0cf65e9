# frozen_string_literal: true

module PGN
  module Render
    # The shapes of arrows and highlights.
    module Marks
      COLORS = { green: '#1c7d3c', red: '#c62f24', yellow: '#f0a400', blue: '#1f62c4' }.freeze
      # Half of an arrow that points left at the origin: the tip, a barb and the neck.
      HEAD = [[6, 0], [44, 24], [44, 8.5]].freeze
      # The tail stops short of the centre, to leave the piece there in view.
      TAIL_GAP = 24

      class << self
        # @return [Array<Hash>] the attributes of a path for each arrow
        def arrows(marks, flipped)
          read(marks, Arrow, %i[from to color]).map do |mark|
            path(mark.from == mark.to ? ring(mark.to, flipped) : arrow(mark.from, mark.to, flipped), mark, '.8')
          end
        end

        # @return [Array<Hash>] the attributes of a path for each highlight
        def highlights(marks, flipped)
          read(marks, Highlight, %i[square color]).map do |mark|
            path(Squares.outline(mark.square, flipped), mark, '.55')
          end
        end

        private

        # Besides what `from` takes, a mark may be an Array of its squares and colour.
        def read(marks, kind, fields)
          (marks.is_a?(Array) ? marks : [marks].compact).map do |mark|
            given = mark.is_a?(Array) && mark.size <= fields.size ? fields.zip(mark).to_h.compact : mark
            kind.from(given.is_a?(Symbol) ? given.name : given)
          rescue InvalidArgumentError => e
            raise InvalidArgumentError, "cannot draw #{mark.inspect[0, 80]}: #{e.message}"
          end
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
