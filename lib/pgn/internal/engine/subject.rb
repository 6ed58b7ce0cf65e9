# frozen_string_literal: true

require_relative '../lookup'

module PGN
  class Engine
    # A playable position with the moves that led to it, from which an engine sees repetitions.
    # @api private
    class Subject
      NULL_MOVE = '0000'
      # The plies of the fifty-move rule.
      FIFTY_MOVES = 100

      class << self
        def of(source)
          case source
          when Subject then source
          when Game then replay(source.starting_position, source.uci_moves, decided: source.over?)
          when Node then of_node(source)
          else new(Lookup.position_of(source))
          end
        end

        # @return [Array] all that an engine is told of a position
        def key(position) = [position.fen, position.chess960?, position.variant]

        private

        def of_node(node)
          moves = []
          until node.root?
            moves << node.uci
            node = node.parent
          end
          replay(node.position, moves.reverse)
        end

        def replay(start, moves, decided: false)
          moves.each_with_object(new(start, decided:)) { |move, subject| subject.push(move) }
        end
      end

      # `moves` are in UCI, lead from `start` to `position`, and hold no null move.
      attr_reader :start, :moves

      def initialize(start, decided: false)
        @decided = decided
        restart(start.native) # Refuses a board without a king, on which engines crash.
      end

      def initialize_copy(_original)
        super
        @natives = @natives.dup
        @moves = @moves.dup
      end

      # Stockfish silently drops the moves after a null move, so history starts again there.
      def push(uci)
        return restart(@natives.last.after('--')) if uci == NULL_MOVE

        @natives << @natives.last.after(uci)
        @moves << uci
        @position = nil
      end

      def position = @position ||= Position.from_native(@natives.last)

      # Whether the rules or a result have ended the game. A draw that must be claimed has not.
      def over?
        last = @natives.last
        earlier = @natives.last(Native::Endings.repetition_window(last) + 1)[...-1]
        @decided || !Native::Endings.holding(earlier, last).include?(:ongoing)
      end

      # Many XBoard engines end the game at a draw that could be claimed, and then take no move and give none.
      # @return [Subject] the same position, with only the past since the last such draw
      def since_claimable_draw
        seen = Hash.new(0)
        kept = @natives.reverse.take_while { |native| native.halfmove < FIFTY_MOVES && (seen[native.key] += 1) < 3 }
        return self if kept.size == @natives.size
        return Subject.new(before_fifty_moves) if kept.empty?

        Subject.new(Position.from_native(kept.last)).tap do |subject|
          @moves.last(kept.size - 1).each { |move| subject.push(move) }
        end
      end

      private

      def before_fifty_moves
        fields = position.fen.split.tap { |fen| fen[-2] = FIFTY_MOVES - 1 }
        Position.from_fen(fields.join(' '), chess960: position.chess960?, variant: position.variant)
      end

      def restart(native)
        @natives = [native]
        @moves = []
        @start = @position = Position.from_native(native)
      end
    end
  end
end
