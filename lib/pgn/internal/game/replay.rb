# frozen_string_literal: true

module PGN
  class Game
    # The positions along a game's main line, kept for as long as the moves under them stay the same.
    #
    # Users edit the plain arrays and strings, so each call compares the line with what was replayed.
    class Replay
      # Up to this length, every call compares every notation. Beyond it, building a game would be
      # quadratic, so {#push} and {#last_position} look only for a replaced move or notation.
      ALWAYS_COMPARED = 600

      # Starts again if the game no longer begins at `start`.
      def from(start)
        identity = [start.fen, start.chess960?]
        return self if identity == @identity

        @identity = identity
        @natives = [start]
        @positions = []
        @notations = []
        @moves = []
        @source = nil
        self
      end

      def starting_position = position(0)

      def positions(line)
        follow(line)
        Array.new(@natives.size) { |ply| position(ply) }
      end

      def each_position(line, &)
        all = positions(line)
      rescue IllegalMoveError
        each_legal_position(line.is_a?(Array) ? line : line.moves, &)
      else
        all.each(&)
      end

      def last_position(line)
        follow(line) unless long_and_untouched?(line)
        position(@natives.size - 1)
      end

      def push(moves, move)
        follow(moves) unless long_and_untouched?(moves)
        san = @natives.last.san(move)
        @moves.clear # It shares memory with the line, so the write would copy it all.
        moves << MoveText.new(san)
        @natives << @natives.last.after(san)
        @notations << -san
        @moves.replace(moves) if moves.size > ALWAYS_COMPARED
      end

      def pop(moves)
        truncate(moves.size - 1) if @moves && !@source && !moves.empty?
        moves.pop
      end

      private

      def position(ply) = @positions[ply] ||= Position.from_native(@natives[ply])

      def follow(line)
        return follow_source(line) unless line.is_a?(Array)

        adopt_source_notations if @source
        @respellings = nil
        truncate(Native::Line.common_length(line, @notations, line.size))
        rest = line.drop(@notations.size)
        @natives.concat(Native::Line.positions(@natives.last, rest))
        rest.each { |move| @notations << -move.to_s }
        @moves = line.size > ALWAYS_COMPARED ? line.dup : []
        @respellings = MoveText.respellings
      end

      def long_and_untouched?(line)
        return false unless line.is_a?(Array) && line.size > ALWAYS_COMPARED

        # Ruby compares two arrays that still share their memory without looking inside.
        @respellings == MoveText.respellings && line == @moves
      end

      def follow_source(source)
        @natives.concat(Native::Line.positions(@natives.first, source)) unless @source
        @source = source
      end

      def adopt_source_notations
        @notations = @source.moves.map(&:notation)
        @source = nil
      end

      def truncate(plies)
        [@natives, @positions].each { |list| list.pop(list.size - plies - 1) if list.size > plies + 1 }
        [@notations, @moves].each { |list| list.pop(list.size - plies) if list.size > plies }
      end

      def each_legal_position(moves)
        native = @natives.first
        yield starting_position
        moves.each { |move| yield Position.from_native(native = Native::Line.last_position(native, [move])) }
      end
    end
    private_constant :Replay
  end
end
