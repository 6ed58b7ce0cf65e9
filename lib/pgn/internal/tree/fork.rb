# frozen_string_literal: true

module PGN
  class Tree
    # The variations on one move, its owner, and the edits to them. A slot is an index among those variations.
    class Fork
      # More variations than any position has moves. Checking them all at each edit would be quadratic.
      WIDE = 256

      attr_reader :owner

      def initialize(owner)
        @owner = owner
      end

      def size = variations.size

      def line(slot)
        line = owner.tree.line(Walk.checked_line(variations[slot]))
        unless line.fork.equal?(self)
          Walk.endless! if line.used? && owner.enclosing.any? { |place| place.line.equal?(line) }
          line.attach(self)
        end
        line.slot = slot
        line
      end

      # Whether `line` is one of the variations. If so, its slot is put right.
      def holds?(line)
        variations[line.slot].equal?(line.moves) || find_slot(line)
      end

      # Whether there are `count` variations, which give one child each.
      def flat_before?(count) = count <= size && variations.first(count).all? { |moves| bare?(moves) }

      # Turns `(A (B))` into `(A) (B)`.
      # @param around [Place] the child that is about to be edited
      def flatten(around = owner)
        return self if size > WIDE && size == @flat_size && flat_around?(around)

        heads = owner.to_enum(:each_alternative).drop(1)
        heads.each { |head| head.move.variations = [] if head.move.variations? }
        variations.replace(heads.map { |head| head.line.moves })
        heads.each_with_index do |head, slot|
          head.line.fork = self
          head.line.slot = slot
        end
        edited
      end

      # @return [Place] the first of the new last variation
      def add(moves)
        variations << moves
        edited.line(size - 1).place(0)
      end

      def reorder(from, to)
        variations.insert(to, variations.delete_at(from))
        line(to)
      end

      def remove(slot)
        variations.delete_at(slot)
        edited
      end

      # Makes a variation the continuation of the owner's line, and leaves the old continuation in its slot.
      def swap(slot)
        trunk = owner.line
        index = owner.index
        trunk.swap_tail(index, line(slot))
        hand_to(trunk.place(index))
      end

      private

      def variations = @owner.move.variations

      def edited
        @flat_size = size
        self
      end

      def hand_to(heir)
        lines = variations
        owner.move.variations = []
        owner.fork = nil
        heir.move.variations = lines
        heir.fork = self
        @owner = heir
      end

      def find_slot(line)
        holds = ->(slot) { slot >= 0 && variations[slot].equal?(line.moves) }
        slot = [line.slot - 1, line.slot + 1, size - 1].find(&holds) ||
               variations.index { |moves| moves.equal?(line.moves) }
        line.slot = slot if slot
      end

      # Whether the variations that an edit of `place` can touch are still flat.
      def flat_around?(place)
        return false unless place.equal?(owner) || place.line.fork.equal?(self)

        slot = place.equal?(owner) ? 0 : place.line.slot
        [variations.first, *variations.values_at([slot - 1, 0].max, slot, [slot + 1, size - 1].min)].all? do |moves|
          bare?(moves)
        end
      end

      def bare?(moves) = moves.is_a?(Array) && moves[0].is_a?(MoveText) && !moves[0].variations?
    end
  end
end
