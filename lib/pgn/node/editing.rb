# frozen_string_literal: true

module PGN
  class Node
    # Edits to the shape of the tree. Only {#play} checks that moves are legal. Each first flattens its
    # branching point, so that `(A (B))` becomes `(A) (B)`, and leaves all other points alone.
    module Editing
      # Adds a new last child.
      # @param moves [String, Array<String>] in SAN
      # @return [Node] the first of the new line
      # @raise [ArgumentError] where there is no next move to vary from
      def add_variation(moves)
        unless editable_place.first_child
          raise InvalidArgumentError, 'there is no next move to vary from: use add_main_variation or play'
        end

        attach(@place, new_line(moves)).node
      end

      # Adds a new first child. The old continuation, if any, becomes the first variation.
      # @param moves [String, Array<String>] in SAN
      # @return [Node] the first of the new line
      def add_main_variation(moves) = attach(editable_place, new_line(moves)).node.promote_to_main

      # Steps along `moves`, adding the new ones last, in canonical SAN.
      # @param moves [String, Array<String>] in SAN or UCI
      # @return [Node] the last
      # @raise [IllegalMoveError] before anything is added
      def play(moves)
        here = place
        sans = canonical(here.native, moves)
        while !sans.empty? && (known = find_child(here, sans.first))
          here = known
          sans.shift
        end
        return here.node if sans.empty?

        editable_place
        first = attach(here, sans.map { |san| MoveText.new(san) })
        (1...sans.size).inject(first) { |last, _| last.first_child }.node
      end

      # Swaps places with the variation before this one. It never displaces the first child.
      # @return [Node] itself
      def promote
        fork, slot = flattened_fork('promoted')
        fork.reorder(slot, slot - 1) if slot&.positive?
        self
      end

      # Swaps places with the next sibling.
      # @return [Node] itself
      def demote
        fork, slot = flattened_fork('demoted')
        if slot.nil?
          fork.swap(0) if fork.size.positive?
        elsif slot + 1 < fork.size
          fork.reorder(slot, slot + 1)
        end
        self
      end

      # Becomes the first child. The old continuation becomes the first variation.
      # @return [Node] itself
      def promote_to_main
        fork, slot = flattened_fork('promoted')
        return self unless slot

        fork.swap(slot)
        fork.reorder(slot, 0)
        self
      end

      # Becomes the last child.
      # @return [Node] itself
      def demote_to_last
        fork, slot = flattened_fork('demoted')
        return self if fork.size.zero?

        fork.swap(0) unless slot
        fork.reorder(slot || 0, fork.size - 1)
        self
      end

      # Removes this node and all below it. The first variation takes the place of a deleted continuation.
      # @return [Node] the parent
      def delete
        fork, slot = flattened_fork('deleted')
        parent = @place.parent
        fork.swap(0) if slot.nil? && fork.size.positive?
        doomed = [@place, *@place.to_enum(:each_below)]
        fork.size.zero? ? @place.line.truncate(@place.index) : fork.remove(slot || 0)
        doomed.each { |gone| gone.tree.forget(gone) }
        parent.node
      end

      private

      # The variations at this node's branching point, and which of them it begins: `nil` for the first child.
      def flattened_fork(verb)
        editable_place
        raise InvalidArgumentError, "the root cannot be #{verb}" if root?

        first = @place.parent.first_child
        [first.fork.flatten(@place), (@place.line.slot unless first.equal?(@place))]
      end

      def attach(parent, moves)
        first = parent.first_child
        return first.fork.flatten.add(moves) if first

        parent.line.moves.concat(moves)
        parent.first_child
      end

      def listed(moves) = moves.is_a?(Array) ? moves : [moves]

      # A given MoveText is copied, since it may already stand somewhere in the game.
      def new_line(moves)
        raise InvalidArgumentError, 'a new line needs at least one move' if listed(moves).empty?

        moves = Arguments.line(listed(moves)) { place.native }.map do |move|
          notation = Arguments.move(move)
          raise InvalidArgumentError, "expected one move, not #{notation.inspect}" unless notation.match?(/\A\S+\z/)

          move.is_a?(MoveText) ? move : MoveText.normalize_castling(notation)
        end
        Tree::Copy.line(moves)
      end

      def canonical(native, moves)
        listed(moves).map do |move|
          notation = Arguments.move(move) { native }
          native.san(notation).tap { native = native.after(notation) }
        end
      end
    end
    private_constant :Editing
  end
end
