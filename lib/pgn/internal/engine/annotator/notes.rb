# frozen_string_literal: true

module PGN
  class Engine
    class Annotator
      # The marks and variations on one move of the main line. Each edit is entered in a {Record}.
      class Notes
        ONLY_AN_EVAL = /\A\[%eval [^\]]*\]\z/

        def initialize(node)
          @node = node
        end

        # @return [Array<String>] those of `??`, `?` and `?!` that the move has, in any spelling
        def marks = MARKS.keys.select { |mark| @node.nags.include?(Tree::Nag.number(mark)) }

        # @return [Array<Array>] the variations that hold only moves, and perhaps an evaluation of the first
        def bare_lines = @node.move.variations? ? @node.move.variations.select { |line| bare?(line) } : []

        def mark_fact(mark) = fact('mark', mark)

        def line_fact(line) = fact('line', *ucis(line))

        # It displaces any other. One that was a person's is recorded, for {#remove} to put back.
        def add_mark(mark, record)
          marks.each { |old| record.add(fact('displaced', old)) unless record.delete(mark_fact(old)) }
          @node.annotation = [mark, *annotation_without(MARKS.keys)]
          record.add(mark_fact(mark))
        end

        # `Node#add_variation` would flatten the person's own variations.
        def add_line(moves, score, record)
          return if @node.parent.child(moves.first)

          line = Native::Line.sans(before.native, moves).map { |san| MoveText.new(san) }
          line.first.comment = Tree::Commands.with_command(nil, 'eval', Tree::Commands.evaluation(score))
          @node.move.variations << line
          record.add(line_fact(line))
        end

        # Takes out the marks and lines that the record holds.
        def remove(record)
          recorded = bare_lines.reverse.select { |line| record.delete(line_fact(line)) }
          recorded.each { |line| @node.move.variations.reject! { |other| other.equal?(line) } }
          remove_marks(record)
        end

        # `eval = nil` would also take the score out of a match's note, such as `+0.13/12 0.29s`.
        def remove_eval
          return unless @node.comment&.include?('[%eval')

          @node.eval = Score.new(cp: 0)
          @node.comment = Text.squeeze(@node.comment.sub('[%eval 0.00]', '')).then { |rest| rest unless rest.empty? }
        end

        private

        def before = @node.parent.position

        def fact(*words) = [before.fen, @node.uci, *words].join(' ')

        def remove_marks(record)
          recorded = marks.select { |mark| record.include?(mark_fact(mark)) }
          return if recorded.empty?

          @node.annotation = annotation_without(recorded)
          displaced = MARKS.keys.select { |mark| record.include?(fact('displaced', mark)) }
          @node.annotation = [*(displaced - marks), *@node.annotation]
        end

        def annotation_without(marks)
          nags = marks.map { |mark| Tree::Nag.number(mark) }
          Array(Tree::Nag.words(@node.annotation)).reject { |word| nags.include?(Tree::Nag.number(word)) }
        end

        def bare?(line)
          first, *rest = moves = line.map { |move| MoveText.wrap(move) }
          return false if first.nil? || (first.comment && !ONLY_AN_EVAL.match?(first.comment)) || rest.any?(&:comment)

          moves.none? { |move| noted?(move) } && ucis(line)
        end

        def noted?(move) = move.starting_comment || move.variations? || Array(move.annotation).any?

        # Only the main line is known to be legal.
        def ucis(line)
          Native::Line.ucis(before.native, line)
        rescue IllegalMoveError
          nil
        end
      end
    end
  end
end
