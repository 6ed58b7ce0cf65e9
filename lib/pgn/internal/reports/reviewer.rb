# frozen_string_literal: true

module PGN
  module Reports
    # Makes a {Review} from a game's {Evaluations}.
    class Reviewer
      # One move: the win% and the centipawns that it lost, and its mark or `nil`.
      Verdict = Struct.new(:ply, :player, :win_drop, :loss, :mark)

      # The work of {Game#review}. An engine is started only if it is needed.
      def self.call(game, engine, **search)
        player = EnginePlayer.from(engine) unless engine.is_a?(Engine)
        evaluations = Evaluations::Source.new(**search).of(game, -> { player&.engine || engine })
        new(evaluations).review.tap { player&.close }
      ensure
        player&.kill
      end

      def initialize(evaluations)
        @evaluations = evaluations
        @accuracy = Accuracy.new(evaluations.scores.map { |score| score && Judgement.win_percent(score.white) })
      end

      # @return [Review]
      def review
        verdicts = (1..@evaluations.moves.size).filter_map { |ply| verdict(ply) }
        white, black = %i[white black].map { |color| side(color, verdicts.select { _1.player == color }) }
        Review.new(white:, black:, unjudged: @evaluations.moves.size - verdicts.size)
      end

      private

      def verdict(ply)
        before, after = @evaluations.around(ply)
        return unless before

        drop = Judgement.win_percent(before) - Judgement.win_percent(after)
        Verdict.new(ply, @evaluations.player(ply), drop, Judgement.loss(before, after), @evaluations.mark(ply))
      end

      def side(color, verdicts)
        blunders, mistakes, inaccuracies = Judgement::MARKS.keys.map { |mark| verdicts.count { _1.mark == mark } }
        Review::Side.new(name: Labels.player(@evaluations.game, color), moves: verdicts.size,
                         accuracy: @accuracy.of_side(verdicts.to_h { [_1.ply, _1.win_drop] })&.round(2),
                         average_loss: (verdicts.sum(&:loss).fdiv(verdicts.size).round(2) if verdicts.any?),
                         inaccuracies:, mistakes:, blunders:, **worst(verdicts))
      end

      def worst(verdicts)
        worst = verdicts.select { _1.win_drop.positive? }.max_by(&:win_drop) or return {}
        move = Labels.move(@evaluations.positions[worst.ply - 1], @evaluations.moves[worst.ply - 1])
        { worst_ply: worst.ply, worst_move: move, worst_drop: worst.win_drop.round(2) }
      end
    end
  end
end
