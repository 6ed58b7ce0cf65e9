# frozen_string_literal: true

module PGN
  class Tree
    # One array of moves, with the {Place} of each.
    class IndexedLine
      attr_reader :moves
      # The {Fork} that lists this line, unless it is the main line, and where in that list it was last seen.
      attr_accessor :fork, :slot
      # The place that a variation branches from. None of the gem's edits changes it, nor {#first_ply}, so both
      # hold until {Tree#recheck_nodes?} is true.
      attr_reader :stem
      # The number of moves before this line's first.
      attr_reader :first_ply

      def initialize(tree, moves)
        @tree = tree
        @moves = moves
        @places = []
        @first_ply = 0
      end

      # Whether any place has been put here.
      def used? = !@places.empty?

      def attach(fork)
        unless @tree.recheck_nodes?
          @stem = fork.owner.parent
          @first_ply = fork.owner.ply - 1
        end
        @fork = fork # Last, since it tells other threads that the line is ready.
      end

      # @return [Place] the move that this variation is played instead of
      def owner
        owner = @fork.owner
        owner.catch_up unless owner.in_its_line?
        owner
      end

      # @return [Place, nil]
      def place(index)
        return if index >= @moves.size

        move = @moves[index]
        move = @moves[index] = MoveText.wrap(move) unless move.is_a?(MoveText)
        known = @places[index]
        known&.at?(self, index) ? known : put(@tree.place_for(move, self, index), index)
      end

      def put(place, index) = @places[index] = place.move_to(self, index)

      def positions = @fork ? @positions ||= PositionCache.new : @tree.positions

      def forget_positions = @positions = nil

      # @return [PositionCache::Entry] after the first `count` moves
      def after(count) = CacheLock.hold { replay_from_start(count) }

      # Ends the line before `index`.
      def truncate(index)
        @moves.slice!(index..)
        @places.slice!(index..)
        positions.truncate(index)
      end

      # Exchanges the moves from `index` on with all those of `variation`. Only the first of each is told its
      # new place: the others {Place#catch_up} when they are next used.
      def swap_tail(index, variation)
        demoted = place(index)
        promoted = variation.place(0)
        previous = demoted.previous
        tail = @moves.slice!(index..)
        @moves.concat(variation.moves)
        variation.moves.replace(tail)
        positions.swap_tail(index, variation.positions)
        variation.put(demoted, 0)
        put(promoted, index).previous = previous
      end

      protected

      def replay(start, count, compare) = positions.from(start).after(@moves, count, compare:)

      private

      def replay_from_start(count)
        @tree.notice_start
        compare = @tree.notations_handed_out?
        owners = []
        line = self
        while line.fork && (compare || !line.positions.start)
          owners << line.owner
          line = owners.last.line
        end
        start = line.positions.start
        owners.reverse_each { |owner| start = owner.line.replay(start, owner.index, compare) }
        replay(start, count, compare)
      end
    end
  end
end
