# frozen_string_literal: true

module PGN
  class Node
    # `Marshal` and YAML. A node is stored as its game and its route: which child to take at each step from the root.
    module Storage
      # @api private
      def marshal_dump = { 'game' => game, 'route' => route }

      # @api private
      def marshal_load(stored) = restore(stored)

      # @api private
      def encode_with(coder)
        coder.map = marshal_dump
      end

      # @api private
      def init_with(coder) = restore(coder.map)

      private

      def route
        ranks = []
        here = place
        while (parent = here.parent)
          ranks << parent.children.index(here)
          here = parent
        end
        ranks.reverse
      end

      def restore(stored)
        game, route = stored.values_at('game', 'route')
        @place = Arguments.instance(route, Array).inject(Arguments.instance(game, Game).root) do |node, rank|
          node[rank] || raise(InvalidArgumentError, "not a stored node: #{node.inspect} has no child #{rank}")
        end.__send__(:place)
        @place.node = self
      end
    end
    private_constant :Storage
  end
end
