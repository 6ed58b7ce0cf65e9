# frozen_string_literal: true

module PGN
  class Tree
    # Where one move was last seen. All but {#locate}, {#found?}, {#in_place?} and {#catch_up} trust that hint.
    class Place
      # How many enclosing variations a walk checks at each step. To check them all would make it quadratic.
      NEAR = 16

      attr_reader :tree, :move, :line, :index
      attr_writer :deleted, :fork, :node
      # The place that was last seen before this one in its line.
      attr_accessor :previous

      def initialize(tree, move)
        @tree = tree
        @move = move
      end

      def node
        built = @node || Node.new(self)
        @node ||= built
      end

      # The variations on this move.
      def fork
        built = @fork || Fork.new(self)
        @fork ||= built
      end

      def move_to(line, index)
        @previous = nil unless line.equal?(@line) && index == @index
        @line = line
        @index = index
        self
      end

      # Whether the hint still holds, all the way up to the game or else for so many `levels` of variations.
      def in_place?(levels = -1)
        levels = 1 unless tree.recheck_nodes?
        place = self
        while place.in_its_line? || place.catch_up
          line = place.line
          return line.moves.equal?(tree.moves) unless (fork = line.fork)
          return false unless fork.holds?(line)
          return true if (levels -= 1).zero?

          place = fork.owner
        end
        false
      end

      # Follows the moves before this one into the array where a promotion has taken them all.
      # @return [Boolean] whether the move is now in its line
      def catch_up
        CacheLock.hold do
          behind = []
          place = self
          until place.in_its_line?
            behind << place
            return false unless (place = place.unlink)
          end
          behind.reverse.all? { |follower| place = follower.follow(place) }
        end
      end

      def in_its_line? = !@deleted && @line.moves[@index].equal?(@move)

      def at?(line, index) = @line.equal?(line) && @index == index && in_its_line?

      # Puts the hint right, and says whether the move is still in the game.
      def found?
        return true if in_place?
        return false if @deleted

        tree.locate_all
        in_place?
      end

      def locate = found? ? self : detached!

      # Freezing in depth stops a place from keeping hints, so the same one in a new tree answers for it.
      def thawed
        root = Tree.new(tree.game).root.locate
        return root unless move

        root.to_enum(:each_below).find { |place| place.move.equal?(move) && place.index == index } ||
          root.to_enum(:each_below).find { |place| place.move.equal?(move) } || detached!
      end

      def parent
        return line.stem.locate if index.zero? && line.fork && !tree.recheck_nodes?

        place = self
        place = place.line.owner while place.index.zero? && place.line.fork
        place.index.zero? ? tree.root.locate : place.line.place(place.index - 1)
      end

      def first_child
        child = line.place(index + 1)
        child&.previous = self
        child
      end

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
          next unless place.in_place?(NEAR) || place.found?

          yield place
          pending.concat(place.children.reverse) if place.in_place?(NEAR) || place.found?
        end
      end

      # This place, then the move that its line is played instead of, and so on out to the main line.
      def enclosing
        places = [self]
        places << places.last.line.owner while places.last.line.fork
        places
      end

      def ply = (tree.recheck_nodes? ? enclosing.sum(&:index) : line.first_ply + index) + 1

      def path = enclosing.reverse.flat_map { |place| place.line.moves.first(place.index) } << move

      def native_before = line.after(index).native

      def native = line.after(index + 1).native

      def position = line.after(index + 1).position

      protected

      def detached! = raise(DetachedNodeError, "the move #{move} is no longer in its game")

      # Giving the link up keeps a failed search from being repeated, and from running in a circle.
      def unlink = @previous.tap { @previous = nil }

      # @return [Place, nil] itself, if its move comes next after `place`
      def follow(place)
        return if @deleted || !place.line.moves[place.index + 1].equal?(@move)

        place.line.put(self, place.index + 1)
        @previous = place
        self
      end
    end

    # The place before the first move.
    class Root < Place
      def initialize(tree) = super(tree, nil)

      def found? = true
      def locate = move_to(tree.main_line, -1)
      def parent = nil
      def path = []
    end
  end
end
