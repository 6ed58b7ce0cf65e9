# frozen_string_literal: true

module PGN
  class Engine
    # One line of play that an engine reports. What the engine leaves out is `nil`.
    #
    # `score` is the mover's, and `bound` is `:lower` or `:upper` when it is not exact. `pv` holds legal moves
    # in UCI, `multipv` is the line's rank from 1, `time` is in seconds, and `wdl` is wins, draws and losses
    # in a thousand.
    Info = Struct.new(:score, :bound, :pv, :multipv, :depth, :seldepth, :nodes, :nps, :time, :hashfull, :tbhits, :wdl,
                      keyword_init: true) do
      # @return [String, nil] the engine's remarks since the line before, one to a line. They are no part of the
      #   line of play, so `==` and `to_h` leave them out.
      attr_accessor :string
    end

    # What a search found.
    class Analysis
      # @return [String, nil] in UCI; `nil` when there is no legal move or the engine gave none
      attr_reader :best_move
      # @return [Array<Info>] the best first
      attr_reader :lines
      # @return [String, nil] the reply that the engine expects, legal and in UCI
      attr_reader :ponder_move
      alias ponder ponder_move
      # @return [Array<String>] the engine's remarks: `info string` in UCI, and the `tell` commands in XBoard
      attr_reader :strings

      # @api private
      def initialize(best_move, lines, resigned: false, draw_offered: false, ponder_move: nil, strings: [])
        @best_move = best_move
        @lines = lines.freeze
        @resigned = resigned
        @draw_offered = draw_offered
        @ponder_move = ponder_move
        @strings = strings.freeze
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
        return score.white if score.mate == 1 && pv.size > 1 # In some variants the loser moves last.

        Score.new(mate: 1 - score.mate, player: score.player == :white ? :black : :white).white
      end

      def depth = lines.first&.depth

      def nodes = lines.filter_map(&:nodes).max

      # Whether the engine gave up, instead of moving or straight after its move.
      def resigned? = @resigned

      # Whether the engine offers, accepts or claims a draw.
      def draw_offered? = @draw_offered
    end
  end
end
