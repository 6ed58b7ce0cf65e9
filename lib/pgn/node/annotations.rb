# frozen_string_literal: true

module PGN
  class Node
    # What is written beside a move. Setting one `[%...]` command leaves the rest of the comment as it was,
    # and `nil` removes it. The root has no move: it reads the commands of the game's comment, and its setters
    # raise `ArgumentError`. What is worked out from the comment or the annotations is frozen, since a change to
    # it could not reach the move: use the setter, as in `node.nags += [1]`.
    module Annotations
      # @return [String, nil] the comment after the move, commands included
      def comment = place.move&.comment

      def comment=(text)
        annotated_move.comment = text.nil? ? nil : Text.utf8(text)
      end

      # @return [String, nil] the comment before the move, as at the start of a variation
      def starting_comment = place.move&.starting_comment

      def starting_comment=(text)
        annotated_move.starting_comment = text.nil? ? nil : Text.utf8(text)
      end

      # @return [String, nil] the comment without its commands, if that leaves anything
      def text = Tree::Commands.prose(comment).freeze

      def text=(text)
        self.comment = Tree::Commands.with_prose(comment, text)
      end

      # @return [Array<String>, nil] as written, such as `["$2", "!?"]`
      def annotation = place.move&.annotation

      def annotation=(annotation)
        words = Array(annotation).map { |word| Text.utf8(word) }
        annotated_move.annotation = words.empty? ? nil : words
      end

      # @return [Array<Integer>] the annotations as numbers: `!?` and `$5` are both 5
      def nags = Array(annotation).filter_map { |word| Tree::Nag.number(word) }.uniq.freeze

      def nags=(nags)
        self.annotation = Array(nags).map { |nag| Tree::Nag.word(nag) }.uniq
      end

      # @return [Float, nil] seconds left on the mover's clock, from `[%clk 0:03:27.5]`
      def clock = Tree::Commands.clock(commands)

      def clock=(seconds)
        set_command('clk', Tree::Commands.time(seconds))
      end

      # @return [Float, nil] seconds spent on the move, from `[%emt 0:00:04]` or an engine's `+0.13/12 0.29s`
      def elapsed = Tree::Commands.elapsed(commands, place.move)

      def elapsed=(seconds)
        set_command('emt', Tree::Commands.time(seconds))
      end

      # @return [Score, nil] as White sees it, from `[%eval -0.35]`, `[%eval #-3]` or an engine's `+0.13/12`
      def eval = Tree::Commands.score(commands, place.move) { player_to_move }

      # @param score [Score, nil] as either player sees it
      def eval=(score)
        set_command('eval', Tree::Commands.evaluation(score))
      end

      # @return [Array<Arrow>] from `[%cal Ge2e4]`
      def arrows = Tree::Commands.marks(commands, 'cal').map { |word| Arrow.from(word) }.freeze

      # @param arrows [Array<Arrow, String, Hash>, nil] see {Arrow.from}
      def arrows=(arrows)
        set_command('cal', Tree::Commands.list(arrows, Arrow))
      end

      # @return [Array<Highlight>] from `[%csl Rd5]`
      def highlights = Tree::Commands.marks(commands, 'csl').map { |word| Highlight.from(word) }.freeze

      # @param highlights [Array<Highlight, String, Hash>, nil] see {Highlight.from}
      def highlights=(highlights)
        set_command('csl', Tree::Commands.list(highlights, Highlight))
      end

      private

      def commands = (played = place.move) ? played.comment : game.comment

      def annotated_move
        editable_place.move || raise(InvalidArgumentError, "the root has no move to annotate: set the game's comment")
      end

      def set_command(name, value)
        self.comment = Tree::Commands.with_command(comment, name, value)
      end

      # Found by counting, so that it needs no legal line.
      def player_to_move = (game.__send__(:first_board).player == :white) == ply.even? ? :white : :black
    end
    private_constant :Annotations
  end
end
