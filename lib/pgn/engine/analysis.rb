# frozen_string_literal: true

module PGN
  class Engine
    # One line of play that an engine reports. What the engine leaves out is `nil`.
    #
    # `score` is the mover's, and `bound` is `:lower` or `:upper` when it is not exact. `pv` holds legal moves
    # in UCI, `multipv` is the line's rank from 1, `time` is in seconds, and `wdl` is wins, draws and losses
    # in a thousand.
    Info = Struct.new(:score, :bound, :pv, :multipv, :depth, :seldepth, :nodes, :nps, :time, :hashfull, :tbhits, :wdl,
                      keyword_init: true)

    # What a search found.
    class Analysis
      # @return [String, nil] in UCI; `nil` when there is no legal move or the engine gave none
      attr_reader :best_move
      # @return [Array<Info>] the best first
      attr_reader :lines

      # @api private
      def initialize(best_move, lines, resigned: false)
        @best_move = best_move
        @lines = lines.freeze
        @resigned = resigned
        freeze
      end

      # @return [Score, nil] the best line's, as the mover sees it
      def score = lines.first&.score

      # @return [Array<String>] the best line's moves
      def pv = lines.first&.pv || []

      # @api private
      # @return [Score, nil] White's, for a comment on the best move: a mate is then one move nearer
      def score_after_move
        return score&.white unless score&.mate&.positive?

        Score.new(mate: 1 - score.mate, player: score.player == :white ? :black : :white).white
      end

      def depth = lines.first&.depth

      def nodes = lines.filter_map(&:nodes).max

      # Whether the engine gave up instead of moving.
      def resigned? = @resigned
    end
  end
end
