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
    end
    private_constant :Picture
  end
end
