# frozen_string_literal: true

module PGN
  class Tree
    # Where one move was last seen, and the position that it last led to. All but {#locate} and {#seated?}
    # trust that hint.
    class Place
      # How many enclosing variations a walk checks at each step. To check them all would make it quadratic.
      NEAR = 16

      attr_reader :tree, :move, :line, :index
      attr_writer :deleted, :fork

      def initialize(tree, move)
        @tree = tree
        @move = move
      end

      def node = @node ||= Node.new(self)

      # The variations on this move.
      def fork = @fork ||= Fork.new(self)

      def seat(line, index)
        @line = line
        @index = index
        self
      end

      # Whether the hint still holds, all the way up to the game or else for so many `levels` of variations.
      def seated?(levels = -1)
        place = self
        while place.in_its_line?
          line = place.line
          return line.moves.equal?(tree.game.moves) unless (fork = line.fork)
          return false unless fork.holds?(line)
          return true if (levels -= 1).zero?

          place = fork.owner
        end
        false
      end

      def in_its_line? = !@deleted && @line.moves[@index].equal?(@move)

      def at?(line, index) = @line.equal?(line) && @index == index && in_its_line?

      # Puts the hint right, and says whether the move is still in the game.
      def found?
        return true if seated?
        return false if @deleted

        tree.reseat
        seated?
      end

      def locate = found? ? self : raise(DetachedNodeError, "the move #{move} is no longer in its game")

      def parent
        place = self
        place = place.line.fork.owner while place.index.zero? && place.line.fork
        place.index.zero? ? tree.root.locate : place.line.place(place.index - 1)
      end

      def first_child = line.place(index + 1)

      def each_child(&) = first_child&.each_alternative(&)

      def children = [].tap { |children| each_child { |child| children << child } }

      def child_at(rank)
        return unless (first = first_child)
        return first if rank.zero?
        return first.fork.line(rank - 1).place(0) if first.fork.flat_before?(rank)

        first.to_enum(:each_alternative).find.with_index { |_, found| found == rank }
      end

      # Yields this place and the first of each variation on it, then of each variation on those, depth first.
      def each_alternative
        yield self
        pending = move.variations? ? [[fork, 0]] : []
        until pending.empty?
          fork, slot = pending.pop
          pending << [fork, slot + 1] if slot + 1 < fork.size
          next unless (head = fork.line(slot).place(0))

          yield head
          pending << [head.fork, 0] if head.move.variations?
        end
      end

      # Depth first. The block may edit the tree: what it removes is not visited.
      def each_below
        pending = children.reverse
        while (place = pending.pop)
          next unless place.seated?(NEAR) || place.found?

          yield place
          pending.concat(place.children.reverse) if place.seated?(NEAR) || place.found?
        end
      end

      # This place, then the move that its line is played instead of, and so on out to the main line.
      def enclosing
        places = [self]
        while (fork = places.last.line.fork)
          places << fork.owner
        end
        places
      end

      def ply = enclosing.sum(&:index) + 1

      def path = enclosing.reverse.flat_map { |place| place.line.moves.first(place.index) } << move

      def native_before
        enclosing.reverse.inject(tree.start) { |start, place| place.line.native_before(place.index, start) }
      end

      # The native position after the move. It is played again only if it or `before` has changed.
      def native(before = native_before)
        notation = move.to_s
        return @native if before.equal?(@before) && notation == @played

        @native = Native::Line.last_position(before, [notation])
        @before = before
        @played = -notation
        @position = nil
        @native
      end

      def position
        after = native
        @position ||= Position.from_native(after)
      end
    end

    # The place before the first move.
    class Root < Place
      def initialize(tree) = super(tree, nil)

      def found? = true
      def locate = seat(tree.main_line, -1)
      def parent = nil
      def path = []
      def native = tree.start
      def position = tree.game.starting_position
    end
  end
end
