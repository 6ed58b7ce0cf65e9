# frozen_string_literal: true

module PGN
  class Tree
    # One array of moves, with its places and the positions replayed along it so far.
    class Line
      attr_reader :moves
      # The {Fork} that lists this line, unless it is the main line, and where in that list it was last seen.
      attr_accessor :fork, :slot

      def initialize(tree, moves)
        @tree = tree
        @moves = moves
        @places = []
        @natives = []
        # A copy of the moves behind @natives. Until either array is written to, Ruby gives both the same
        # memory, so making the copy and comparing with it take no time, whatever the length.
        @replayed = []
      end

      # Whether any place has been seated here.
      def used? = !@places.empty?

      # @return [Place, nil] seated here
      def place(index)
        return if index >= @moves.size

        move = @moves[index]
        move = @moves[index] = Walk.move_text(move) unless move.is_a?(MoveText)
        known = @places[index]
        return known if known&.at?(self, index)

        @places[index] = @tree.place_for(move).seat(self, index)
      end

      # The native position before the move at `index`, if the line begins at `start`.
      def native_before(index, start)
        return start if index.zero?

        restart(start) unless start.equal?(@start) && @respellings == MoveText.respellings
        notice_edits
        @natives << place(@natives.size).native(@natives.last || start) while @natives.size < index
        @natives[index - 1]
      end

      # Replaces the moves from `index` on.
      # @return [Array<MoveText>] the old ones
      def replace_tail(index, moves)
        notice_edits
        @replayed.clear # Or the write would copy the whole line.
        old = index < @moves.size ? @moves.slice!(index..) : []
        @moves.concat(moves)
        @replayed.replace(@moves)
        @places.slice!(index..)
        @natives.slice!(index..)
        old
      end

      def reseat(from) = (from...@moves.size).each { |index| place(index) }

      private

      def restart(start)
        @start = start
        @respellings = MoveText.respellings
        @natives.clear
      end

      def notice_edits
        @natives.slice!(unchanged..) unless @moves == @replayed
        @replayed.replace(@moves)
      end

      # How many of the replayed moves still stand.
      def unchanged
        most = [@natives.size, @moves.size].min
        changed = ->(count) { @moves.first(count) != @replayed.first(count) }
        changed.call(most) ? (1..most).bsearch(&changed) - 1 : most
      end
    end
  end
end
