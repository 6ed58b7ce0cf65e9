# frozen_string_literal: true

module PGN
  class Node
    # A node as a diagram.
    module Picture
      # The position with this node's move, arrows and highlights, and its comment in the text alternative.
      #
      # @param options those of {Position#to_svg}, which replace the node's own
      # @return [String]
      def to_svg(**options)
        step = Render::Step.of(self)
        step.position.to_svg(**Render::Diagram.options_for(step), **options)
      end

      # The diagram of {#to_svg}, as {Position#to_png} paints it.
      #
      # @return [String] the bytes of a PNG file
      def to_png(**options) = Render::Raster.png(self, **options)
    end
    private_constant :Picture
  end
end
