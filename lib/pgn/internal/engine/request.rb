# frozen_string_literal: true

require_relative 'findings'

module PGN
  class Engine
    # One question for a {Driver}, which also gathers the answer.
    # @api private
    class Request
      # Unwinds a driver whose answer nobody waits for.
      class Abandoned < StandardError; end

      # A request to play a move, rather than to analyse.
      def self.for_move(subject, limits, **options) = new(subject, limits, multipv: 1, analysis: false, **options)

      # `moves` (UCI, no null moves) lead from the {Position} `start` to `position`, the one to search.
      attr_reader :start, :moves, :position
      # @return [Limits]
      attr_reader :limits
      # @return [Integer, nil] the lines wanted; `nil` leaves it to the engine's MultiPV option
      attr_reader :multipv
      # @return [Array<String>, nil] the only first moves to consider, legal and in UCI
      attr_reader :root_moves
      # Something to call with each {Info}.
      attr_writer :listener

      def initialize(subject, limits, multipv: nil, moves: nil, analysis: true, ponder: false, draw_offered: false)
        @subject = subject.dup
        @start = subject.start
        @moves = @subject.moves
        @position = subject.position
        @limits = limits
        @multipv = Limits.count(multipv, 'multipv', 10_000)
        @root_moves = (narrow(moves) unless moves.nil?)
        @analysis, @ponder, @draw_offered = [analysis, ponder, draw_offered].map { |flag| flag ? true : false }
        @findings = Findings.new(position)
        @stopped = @abandoned = false
        @listener = nil
      end

      def since_claimable_draw = @since_claimable_draw ||= @subject.since_claimable_draw

      def analysis? = @analysis

      def ponder? = @ponder

      def draw_offered? = @draw_offered

      def stop = @stopped = true

      def abandon = @abandoned = true

      def stopped? = @stopped

      # A driver calls this wherever it can be left safely.
      def check_wanted = (raise Abandoned if @abandoned)

      def begin_search
        check_wanted
        @begun = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      end

      # Takes one line. Its keywords are the members of {Info}, with `cp:` or `mate:`, the mover's, for the score,
      # and `string:` for a remark. The moves of `pv:` may be in any notation.
      def report(string: nil, multipv: 1, pv: [], **fields)
        @findings.remark(string) if string
        return if multipv > (@multipv || multipv) || (root_moves && pv.any? && !root_moves.include?(legal(pv.first)))

        info = @findings.add(multipv:, pv:, **fields)
        @listener.call(@findings.checked(info)) if info && @listener
      end

      def lines = @findings.lines

      def strings = @findings.strings

      # @return [String, nil] the first move of the latest line of that rank
      def best_so_far(rank = 1) = @findings.best_move(rank)

      # @return [Array<String>] the moves in UCI, up to the first that is not legal
      def legal_line(moves) = @findings.legal_line(moves)

      # @return [String, nil] the move in UCI, if it is legal
      def legal(move) = legal_line([move]).first

      # @return [Integer, nil] the mate that the line ends in, in moves as the mover sees it
      def mate_in_line(moves)
        line = legal_line(moves)
        score = Judgement.final_score(Position.from_native(line.reduce(position.native, :after)))
        return unless score&.mate?

        (line.size + 1) / 2 * (Judgement.mating?(score.pov(position.player)) ? 1 : -1)
      end

      # Whether the move, in UCI, ends the game or lets a draw be claimed.
      def ends_game?(move)
        subject = since_claimable_draw.dup.tap { |after| after.push(move) }
        subject.over? || !subject.since_claimable_draw.equal?(subject)
      end

      # @return [Analysis] given the driver's {Reply}
      def conclude(reply, engine_name)
        move = reply.move && chosen(reply.move, engine_name)
        if analysis? && (score = @findings.impossible_score)
          raise EngineError, "#{engine_name} gave the impossible score #{score[0, 30]} in #{position.fen}"
        end

        lines = @findings.lines(move)
        Analysis.new(move, lines, ponder_move: move && expected_reply(move, reply.ponder, lines.first), strings:,
                                  resigned: reply.resigned || false, draw_offered: reply.draw_offered || false)
      end

      # @return [String, nil] the move, or `nil` if the engine has ended the game instead
      def require_move(analysis, engine_name)
        return analysis.best_move if analysis.best_move || analysis.resigned? || analysis.draw_offered?

        raise NoMoveError, "#{engine_name} gave no move in #{position.fen}"
      end

      # @return [Analysis] for a position without a legal move, which needs no engine
      def game_over_analysis
        score = Judgement.final_score(position)
        Analysis.new(nil, [Info.new(score:, pv: [].freeze, multipv: 1, depth: 0, nodes: 0).freeze])
      end

      # @return [Request, nil] the one that follows if the opponent plays the ponder move
      def expected_next(analysis)
        return if analysis.ponder_move.nil? || limits.none?

        subject = @subject.dup
        [analysis.best_move, analysis.ponder_move].each { |move| subject.push(move) }
        taken = Process.clock_gettime(Process::CLOCK_MONOTONIC) - @begun
        Request.for_move(subject, limits.after_move(position.player, taken), ponder: true) unless subject.over?
      end

      # Whether pondering on `expected` has been work on this request. A bare position has no past to differ in.
      def ponder_hit?(expected)
        !analysis? && root_moves.nil? && limits.met_by?(expected.limits, position.player) &&
          Subject.key(position) == Subject.key(expected.position) &&
          (moves.empty? || moves == expected.moves)
      end

      private

      def narrow(moves)
        moves = Arguments.keyed?(moves) ? [moves] : Array(moves)
        raise InvalidArgumentError, 'moves must hold at least one move' if moves.empty?

        moves.map do |move|
          uci = position.uci(move)
          uci == Subject::NULL_MOVE ? raise(IllegalMoveError, 'an engine cannot search a null move') : uci
        end.uniq
      end

      def chosen(text, engine_name)
        move = legal(text) or
          raise IllegalReplyError, "#{engine_name} played the illegal move #{text[0, 20]} in #{position.fen}"
        raise EngineError, "#{engine_name} cannot search only some moves" if root_moves&.none?(move)

        move
      end

      def expected_reply(move, named, line)
        (legal_line([move, named])[1] if named) || (line.pv[1] if line&.pv&.first == move)
      end
    end
    private_constant :Request
  end
end
