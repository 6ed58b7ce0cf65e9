# frozen_string_literal: true

module PGN
  module Reports
    # A score for each position of a game's main line: the game's own, or else an engine's.
    class Evaluations
      DEFAULT_LIMITS = { depth: 12 }.freeze
      NULL_MOVE = '0000'
      START_CENTIPAWNS = 15

      # How to come by them.
      class Source
        # @return [Hash] of a search
        attr_reader :limits

        # @param replace [Boolean] ignore the games' own
        # @param keep_evals [Boolean] where a game has only some, ask the engine only to fill the gaps
        def initialize(replace: false, keep_evals: false, **limits)
          @replace = replace
          @keep_evals = keep_evals
          @limits = limits.compact.empty? ? DEFAULT_LIMITS : limits.compact
          Engine.check_limits(limits) unless limits.empty?
        end

        # @param engine [#call] gives one, and is called only if it is needed
        # @yieldparam share [Float] how much of the game has been searched
        # @return [Evaluations]
        def of(game, engine, &)
          own = Evaluations.new(game, replace: @replace && !@keep_evals)
          own.complete? ? own : own.analyse(engine.call, limits, keep_evals: @keep_evals, &)
        end
      end

      # @return [Game]
      attr_reader :game
      # @return [Array<String>] in UCI
      attr_reader :moves
      # @return [Array<Position>] the start, and the position after each move
      attr_reader :positions
      # @return [Array<Score, nil>] one for each position, as either side sees it
      attr_reader :scores

      # @param replace [Boolean] ignore the game's own
      def initialize(game, replace: false)
        @game = game
        @moves = game.uci_moves
        @positions = @moves.empty? ? [] : game.positions
        @scores = @moves.empty? ? [] : with_known_ends(own_scores(replace))
        @best_moves = []
      end

      # Whether each move has a score after it.
      def complete? = scores.drop(1).all?

      def player(ply) = positions[ply - 1].player

      # @return [Array(Score, Score), nil] before and after a ply, as its player sees them, if it can be judged
      def around(ply)
        pair = scores[ply - 1, 2]
        pair.map { |score| score.pov(player(ply)) } if pair.all? && moves[ply - 1] != NULL_MOVE
      end

      # As in `annotate`, the engine's own choice gets none, even if a ply's more sight changes its mind.
      # @return [String, nil]
      def mark(ply) = (around(ply)&.then { Judgement.mark(*_1) } unless @best_moves[ply - 1] == moves[ply - 1])

      # @param keep_evals [Boolean] fill only the gaps
      def analyse(engine, limits, keep_evals: false, &progress)
        analyses = Engine::MainLine.analyse(engine, positions.first, moves, limits, &progress)
        @best_moves = analyses.map(&:best_move)
        @scores = with_known_ends(analyses.zip(scores).map { |found, own| (own if keep_evals) || found.score })
        self
      end

      private

      def own_scores(ignored) = ignored ? Array.new(positions.size) : [game.root, *game.root.main_line].map(&:eval)

      def with_known_ends(scores)
        scores[0] = Score.new(cp: START_CENTIPAWNS) if standard_start?
        final = Judgement.final_score(positions.last)
        scores[-1] = final if final&.mate? || scores.last.nil?
        scores
      end

      def standard_start?
        game.variant == :standard && positions.first.fen.split.first(3) == Position.start.fen.split.first(3)
      end
    end
  end
end
