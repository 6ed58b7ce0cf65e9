# frozen_string_literal: true

module PGN
  class Engine
    class Annotator
      # Works out the {Record} of a game that has none: one that version 3.0 annotated, or that has lost the tag.
      #
      # A run leaves an evaluation in its own spelling on every move, and beside each mark a short bare line whose first
      # move has one too. What does not fit that pattern is taken for a person's.
      class Inference
        EVAL = /\[%eval (?:-?\d+\.\d\d|#-?\d+)\]/

        # @return [Record]
        def self.record(game)
          nodes = game.root.main_line.to_a
          moves = nodes.take_while(&:eval).map { |node| new(node) }.select { |move| move.lines.any? }
          Record.new.tap do |record|
            next unless moves.any?(&:mark_fits?) && nodes.all? { |node| node.eval.nil? || EVAL.match?(node.comment) }

            moves.each { |move| move.enter(record) }
          end
        end

        # @return [Array<Array>] the variations that look like a run's
        attr_reader :lines

        def initialize(node)
          @node = node
          @notes = Notes.new(node)
          marked = @notes.marks.any?
          @lines = marked ? @notes.bare_lines.select { |line| line.size <= BETTER_LINE_PLIES && score_of(line) } : []
        end

        # Whether the move has the mark that the evaluations call for.
        def mark_fits? = @notes.marks.intersect?(due_marks)

        # Where no mark is due, the one that is there is left from a run before the last. Where one is due, the last
        # run set it, so any other is a person's change.
        def enter(record)
          lines.each { |line| record.add(@notes.line_fact(line)) }
          record.add(@notes.mark_fact((@notes.marks & due_marks).first || due_marks.first || @notes.marks.first))
        end

        private

        # The start has no evaluation, so the last line's stands in for it.
        def best = @node.parent.root? ? score_of(lines.last) : @node.parent.eval

        # Earlier versions judged a mate by the chances alone, like any other score.
        def due_marks
          scores = [best, @node.eval].map { |score| score.pov(@node.parent.position.player) }
          [Judgement.mark(*scores), Judgement.mark_by_chances(*scores)].compact
        end

        def score_of(line)
          first = MoveText.wrap(line.first)
          Tree::Commands.score(first.comment, first) { @node.position.player } if EVAL.match?(first.comment)
        end
      end
    end
  end
end
