# frozen_string_literal: true

module PGN
  class Tree
    # Visits a game's lines without nodes or recursion, in the order of their leaves: a line, then its
    # variations from the last branching point back to the first. Each line comes with a value of the caller's.
    class Walk
      class << self
        def each_line(moves, value, &) = new.run(moves, value, &)

        def checked_line(moves)
          moves.is_a?(Array) ? moves : raise(WrongTypeError, "a variation must be an Array, not #{moves.class}")
        end

        def endless! = raise(InvalidArgumentError, 'a variation holds itself')
      end

      def run(moves, value)
        seen = {}.compare_by_identity
        @pending = [[moves, value, 0]]
        until @pending.empty?
          moves, value, @depth = @pending.pop
          seen[moves] = true
          Walk.endless! if @depth >= seen.size
          yield moves.all?(MoveText) ? moves : moves.map { |move| MoveText.wrap(move) }, value, self
        end
      end

      # Queues the variations on `move`, each with the block's value.
      # @return [Array] those values
      def branch(move)
        lines = move.variations.reject { |moves| Walk.checked_line(moves).empty? }
        queued = lines.map { |moves| [moves, yield, @depth + 1] }
        @pending.concat(queued.reverse)
        queued.map { |_, value, _| value }
      end
    end
  end
end
