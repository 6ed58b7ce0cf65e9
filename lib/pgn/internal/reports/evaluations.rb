# frozen_string_literal: true

module PGN
  module Reports
    # A score for each position of a game's main line: the game's own, or else an engine's.
    class Evaluations
      DEFAULT_LIMITS = { depth: 12 }.freeze
      NULL_MOVE = '0000'
      START_CENTIPAWNS = 15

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

      # Whether the engine would have played this ply too.
      def best?(ply) = @best_moves[ply - 1] == moves[ply - 1]

      # @param keep_evals [Boolean] fill only the gaps
      def analyse(engine, limits, keep_evals: false)
        analyses = Engine::MainLine.analyse(engine, positions.first, moves, limits.empty? ? DEFAULT_LIMITS : limits)
        @best_moves = analyses.map(&:best_move)
        @scores = with_known_ends(analyses.zip(scores).map { |found, own| (own if keep_evals) || found.score })
        self
      end

      private

      def own_scores(ignored) = ignored ? Array.new(positions.size) : [game.root, *game.root.main_line].map(&:eval)

      def with_known_ends(scores)
        scores[0] = Score.new(cp: START_CENTIPAWNS) if standard_start?
        last = positions.last
        scores[-1] = Score.new(mate: 0, player: last.player) if last.checkmate?
        scores[-1] ||= Score.new(cp: 0) if last.stalemate?
        scores
      end

      def standard_start? = positions.first.fen.split.first(3) == Position.start.fen.split.first(3)
    end
  end
end
