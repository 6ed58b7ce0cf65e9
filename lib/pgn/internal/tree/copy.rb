# frozen_string_literal: true

module PGN
  class Tree
    # Copies that share nothing with their originals, so that editing one game never changes another.
    module Copy
      module_function

      # The move with its notes, but not its variations.
      def move(original)
        copy = MoveText.new(String.new(original.to_s), Nag.words(original.annotation), nil, nil)
        copy.comment = original.comment.dup if original.comment
        copy.starting_comment = original.starting_comment.dup if original.starting_comment
        copy
      end

      # The moves with all their variations.
      def line(moves)
        [].tap do |whole|
          Walk.each_line(moves, whole) do |originals, copies, walk|
            originals.each do |original|
              copies << move(original)
              copies.last.variations = walk.branch(original) { [] } if original.variations?
            end
          end
        end
      end

      # The move, spelled `san`, with those of its variations that can be played from `native`.
      def played(move, san, native)
        line([move]).first.tap do |played|
          played.notation = san
          Walk.each_line([played], native) do |copies, here, walk|
            copies.each do |copy|
              walk.branch(copy) { here } if copy.variations? && copy.variations.keep_if { legal?(_1, here) }
              here = Native::Line.last_position(here, [copy])
            end
          end
        end
      end

      def legal?(moves, native)
        Native::Line.last_position(native, moves)
        true
      rescue IllegalMoveError
        false
      end

      # The result and the comment are set apart, because `Game.new` would tidy them.
      def game(moves, tags, result, comment, kind = Game)
        kind.new(moves, tags).tap do |game|
          game.__send__(:keep_result, result.dup)
          game.comment = comment.dup
        end
      end

      def tags(game) = game.tags&.transform_values(&:dup)
    end
  end
end
