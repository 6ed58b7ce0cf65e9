# frozen_string_literal: true

module PGN
  class Engine
    # Evaluates the main line of a game, and marks the moves that gave chances away.
    # @api private
    class Annotator
      # Each mark, with the least share of the point that a move must lose to earn it.
      MARKS = { '??' => 0.15, '?' => 0.10, '?!' => 0.05 }.freeze
      MARK_SPELLINGS = [*MARKS.keys, '$2', '$4', '$6'].freeze
      BETTER_LINE_PLIES = 8
      # Past this many centipawns a game is decided, and a greater lead says no more about the player.
      DECISIVE = 1000

      # How one move did: its player's colour, the centipawns it lost, and its mark or `nil`.
      Verdict = Struct.new(:player, :loss, :mark)

      # @return [Game] the annotated copy
      attr_reader :game
      # @return [Array<Verdict>]
      attr_reader :verdicts

      def initialize(engine, original, **limits)
        raise WrongTypeError, "expected a Game, not #{original.class}" unless original.is_a?(Game)

        Limits.new(**limits).require_one
        moves = original.uci_moves
        @game = original.dup
        @verdicts = []
        analyses = analyse(engine.new_game, moves, limits)
        game.root.main_line.to_a.zip(moves, analyses.each_cons(2)) do |node, move, (before, after)|
          node.eval = after.score.white if after.score
          judge(node, move, before, after.score) if before.score && after.score && move != Subject::NULL_MOVE
        end
      end

      private

      def analyse(engine, moves, limits)
        subject = Subject.new(game.starting_position)
        [nil, *moves].map do |move|
          subject.push(move) if move
          engine.analyse(subject, multipv: 1, **limits)
        end
      end

      def judge(node, move, before, outcome)
        best = before.score
        # The engine's own choice loses nothing, even if a ply's more sight changes its mind.
        played = move == before.best_move ? best : outcome.pov(best.player)
        mark, = MARKS.find { |_, threshold| best.win_chance - played.win_chance >= threshold }
        verdicts << Verdict.new(best.player, [centipawns(best) - centipawns(played), 0].max, mark)
        return unless mark

        node.move.annotation = [mark, *(Array(node.annotation) - MARK_SPELLINGS)]
        suggest(node.parent, before)
      end

      def centipawns(score) = score.to_cp.clamp(-DECISIVE, DECISIVE)

      def suggest(parent, analysis)
        best = analysis.best_move
        return if best.nil? || parent.child(best)

        position = parent.position
        line = (analysis.pv.first == best ? analysis.pv.first(BETTER_LINE_PLIES) : [best]).map do |move|
          position.san(move).tap { position = position.move(move) }
        end
        parent.add_variation(line).eval = analysis.score_after_move
      end
    end
  end
end
