# frozen_string_literal: true

module PGN
  class Game
    # A frozen game has frozen tags and moves, so that no edit gets round it.
    module Freezing
      # Freezes the tags and every move too. Any edit then raises `FrozenError`, and any question is answered.
      # @return [Game] self
      def freeze
        freeze_parts unless frozen?
        super
      end

      private

      def initialize_clone(original, freeze: nil)
        super
        freeze_parts if freeze || (freeze.nil? && original.frozen?)
      end

      def refuse_if_frozen
        raise FrozenError.new("can't modify frozen #{self.class}: #{inspect}", receiver: self) if frozen?
      end

      # Other games may share the tags and moves, so copies are frozen, unless nodes already follow the moves.
      def freeze_parts
        keep_result(result.dup.freeze)
        @comment, @pgn = [comment, pgn].map { |text| text.dup.freeze }
        @tags = tags&.transform_values { |value| value.dup.freeze }.freeze
        @given_tags = nil
        @moves = unflatten(flatten) if @moves && !@root
        @taken_back = nil
        freeze_lines(moves)
        root # Made now, so that the game can keep it.
      end

      def freeze_lines(main_line)
        seen = {}.compare_by_identity
        pending = [main_line]
        while (line = pending.pop)
          next if seen[line] || !line.is_a?(Array)

          seen[line] = true
          line.map! { |move| move.is_a?(MoveText) ? move : MoveText.new(move.dup) } unless line.frozen?
          line.freeze.grep(MoveText) { |move| pending.concat(freeze_move(move)) }
        end
      end

      # @return [Array] its variations
      def freeze_move(move)
        [move.notation, move.comment, move.starting_comment, move.annotation, *move.annotation].each(&:freeze)
        move.freeze.variations.freeze
      end
    end
    private_constant :Freezing
  end
end
