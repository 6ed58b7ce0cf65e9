# frozen_string_literal: true

module PGN
  class Position
    # A position as a diagram.
    module Picture
      # An SVG document that needs no font, and can share a page with others. The board need not be legal.
      #
      # @param size [Numeric] the width and height in pixels
      # @param flipped [Boolean] whether Black is at the bottom
      # @param last_move [String, nil] the move to tint, such as `"e2e4"`
      # @param arrows [Array] such as `"e2e4"`, or with a colour `"Re2e4"`
      # @param highlights [Array] such as `"d5"`, or with a colour `"Rd5"`
      # @param title [String, nil] the diagram's name, for screen readers and tooltips
      # @param description [String, nil] more for screen readers, after the list of pieces
      # @return [String]
      def to_svg(size: 400, flipped: false, last_move: nil, arrows: [], highlights: [], coordinates: true,
                 title: nil, description: nil)
        Render::Diagram.new(self, size:, flipped:, last_move:, arrows:, highlights:, coordinates:, title:,
                                  description:).to_s
      end

      # The same diagram in pixels.
      #
      # @param options those of {#to_svg}, with a `size` up to 8,192
      # @return [String] the bytes of a PNG file
      def to_png(**options) = Render::Raster.png(self, **options)
    end
    private_constant :Picture
  end
end
