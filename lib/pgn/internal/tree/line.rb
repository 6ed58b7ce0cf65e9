# frozen_string_literal: true

module PGN
  class Tree
    # One array of moves, with its places and the positions replayed along it so far.
    class Line
      # Up to this length, every use compares every notation, and so notices even a string edited in place.
      # Doing so in a longer line would make a walk along it quadratic.
      ALWAYS_COMPARED = 600

      attr_reader :moves
      # The {Fork} that lists this line, unless it is the main line, and where in that list it was last seen.
      attr_accessor :fork, :slot

      def initialize(tree, moves)
        @tree = tree
        @moves = moves
        @places = []
        @natives = []
        @notations = []
        # A copy of the moves as they were last compared. Until either array is written to, Ruby gives both
        # the same memory, so making the copy and comparing with it take no time, whatever the length.
        @compared = []
      end

      # Whether any place has been seated here.
      def used? = !@places.empty?

      # @return [Place, nil] seated here
      def place(index)
        return if index >= @moves.size

        move = @moves[index]
        move = @moves[index] = MoveText.wrap(move) unless move.is_a?(MoveText)
        known = @places[index]
        return known if known&.at?(self, index)

        @places[index] = @tree.place_for(move).seat(self, index)
      end

      # The native position before the move at `index`, if the line begins at `start`.
      def native_before(index, start)
        return start if index.zero?

        forget_from(0) unless start.equal?(@start)
        @start = start
        notice_edits
        replay_next while @natives.size < index
        @natives[index - 1]
      end

      # Replaces the moves from `index` on.
      # @return [Array<MoveText>] the old ones
      def replace_tail(index, moves)
        notice_edits
        @compared.clear # Or the write would copy the whole line.
        old = index < @moves.size ? @moves.slice!(index..) : []
        @moves.concat(moves)
        @compared.replace(@moves)
        @places.slice!(index..)
        forget_from(index)
        old
      end

      def reseat(from) = (from...@moves.size).each { |index| place(index) }

      private

      def replay_next
        place = place(@natives.size)
        @natives << place.native(@natives.last || @start)
        @notations << -place.move.to_s
      end

      def forget_from(index)
        return if index >= @natives.size

        @natives.slice!(index..)
        @notations.slice!(index..)
      end

      def notice_edits
        kept = [@moves.size, @compared.size].min
        forget_from(long_and_untouched?(kept) ? kept : Native::Line.common_length(@moves, @notations, @moves.size))
        @respellings = MoveText.respellings
        @compared.replace(@moves)
      end

      def long_and_untouched?(count)
        return false unless @natives.size > ALWAYS_COMPARED && @respellings == MoveText.respellings

        @moves == @compared || @moves.first(count) == @compared.first(count)
      end
    end
  end
end
