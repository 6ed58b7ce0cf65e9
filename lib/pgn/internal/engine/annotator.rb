# frozen_string_literal: true

require_relative 'annotator/credit'
require_relative 'annotator/inference'
require_relative 'annotator/notes'
require_relative 'annotator/record'

module PGN
  class Engine
    # Evaluates the main line of a game, and marks the moves that gave chances away.
    # @api private
    class Annotator
      MARKS = Judgement::MARKS
      MARK_SPELLINGS = [*MARKS.keys, '$2', '$4', '$6'].freeze
      BETTER_LINE_PLIES = 8
      DECISIVE = Judgement::DECISIVE
      private_constant :Credit, :Inference, :Notes, :Record

      # How one move did: its player's colour, the centipawns it lost, and its mark or `nil`.
      Verdict = Struct.new(:player, :loss, :mark)

      # @return [Game] the annotated copy
      attr_reader :game
      # @return [Array<Verdict>]
      attr_reader :verdicts

      def initialize(engine, original, replace: false, keep_evals: false, **limits, &progress)
        raise WrongTypeError, "expected a Game, not #{original.class}" unless original.is_a?(Game)

        Limits.new(**limits).require_one
        @replace = replace
        @keep_evals = keep_evals
        @verdicts = []
        moves = original.uci_moves
        @game = original.dup
        analyses = MainLine.analyse(engine, game.starting_position, moves, limits, &progress)
        with_record do
          game.root.main_line.to_a.zip(moves, analyses.each_cons(2)) { |node, move, pair| annotate(node, move, *pair) }
          Credit.new(engine.name, limits).write(game, @record)
        end
      end

      private

      def with_record
        game.tags ||= {}
        @record = Record.read(game.tags) || Inference.record(game)
        remove_earlier_runs if @replace
        yield
        @record.write(game.tags)
      end

      def remove_earlier_runs
        game.root.main_line.to_a.each { |node| Notes.new(node).remove(@record) }
        Credit.remove(game, @record)
        @record = Record.new
      end

      def annotate(node, move, before, after)
        notes = Notes.new(node)
        evaluate(node, notes, after.score) unless @keep_evals && node.eval
        judge(notes, move, before, after.score) if before.score && after.score && move != Subject::NULL_MOVE
      end

      def evaluate(node, notes, score)
        # `#0` says that the player to move has lost.
        return node.eval = score if score && node.position.variant_winner != node.position.player

        notes.remove_eval if @replace
      end

      def judge(notes, move, before, outcome)
        best = before.score
        # The engine's own choice loses nothing, even if a ply's more sight changes its mind.
        played = move == before.best_move ? best : outcome.pov(best.player)
        mark = Judgement.mark(best, played)
        verdicts << Verdict.new(best.player, Judgement.loss(best, played), mark)
        return unless mark

        # Once the earlier runs are removed, a mark that is left is a person's.
        notes.add_mark(mark, @record) unless @replace && notes.marks.any?
        notes.add_line(better_line(before), before.score_after_move, @record) if before.best_move
      end

      def better_line(analysis)
        analysis.pv.first == analysis.best_move ? analysis.pv.first(BETTER_LINE_PLIES) : [analysis.best_move]
      end
    end
  end
end
