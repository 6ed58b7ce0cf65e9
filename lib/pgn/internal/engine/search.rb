# frozen_string_literal: true

module PGN
  class Engine
    # One question for a {Driver}, which also gathers the answer.
    # @api private
    class Search
      # `moves` (UCI, no null moves) lead from the {Position} `start` to `position`, the one to search.
      attr_reader :start, :moves, :position
      # @return [Limits]
      attr_reader :limits
      # @return [Integer, nil] the lines wanted; `nil` leaves it to the engine's MultiPV option
      attr_reader :multipv
      # @return [Array<String>, nil] the only first moves to consider, legal and in UCI
      attr_reader :root_moves

      def initialize(subject, limits, multipv: nil, moves: nil, &listener)
        @start = subject.start
        @moves = subject.moves
        @position = subject.position
        @limits = limits
        @multipv = Limits.count(multipv, 'multipv', 10_000)
        @root_moves = (narrow(moves) unless moves.nil?)
        @listener = listener
        @stopped = false
        @settled = {}
        @latest = {}
      end

      def stop = @stopped = true

      def stopped? = @stopped

      # Takes one line. Its keywords are the members of {Info}, with `cp:` or `mate:`, the mover's, for the score.
      # The moves of `pv:` may be in any notation, and are dropped from the first illegal one.
      def report(cp: nil, mate: nil, pv: [], multipv: 1, **fields)
        score = score_of(cp, mate)
        return if (score.nil? && pv.empty?) || multipv > (@multipv || multipv)

        info = Info.new(score:, pv:, multipv:, **fields)
        record(info)
        stop if @listener && !stopped? && @listener.call(checked(info)) == :stop
      end

      # @return [String, nil] the first move of the latest line of that rank
      def best_so_far(rank = 1) = @latest[rank]&.then { |info| legal_prefix(info.pv.first(1)).first }

      # @return [String, nil] the move in UCI, if it is legal
      def legal(move) = legal_prefix([move]).first

      # @return [Analysis] given what {Driver#search} returned
      def conclude(reply, engine_name)
        return Analysis.new(nil, lines(nil), resigned: reply == :resign) unless reply.is_a?(String)

        move = legal(reply) or
          raise IllegalReplyError, "#{engine_name} played the illegal move #{reply[0, 20]} in #{position.fen}"
        raise EngineError, "#{engine_name} cannot search only some moves" if root_moves&.none?(move)

        Analysis.new(move, lines(move))
      end

      # @return [Analysis] for a position without a legal move, which needs no engine
      def game_over_analysis
        score = position.checkmate? ? score_of(nil, 0) : score_of(0, nil)
        Analysis.new(nil, [Info.new(score:, pv: [].freeze, multipv: 1, depth: 0, nodes: 0).freeze])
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

      def score_of(cp, mate)
        return Score.new(mate:, player: position.player) if mate

        Score.new(cp:, player: position.player) if cp
      end

      def record(info)
        rank = info.multipv
        info.pv = @latest[rank].pv if info.pv.empty? && @latest[rank]
        @latest[rank] = info
        settle(info)
      end

      # An engine may send a score, and then its moves on a line of their own.
      def settle(info)
        settled = @settled[info.multipv]
        if info.score
          @settled[info.multipv] = info unless info.bound
        elsif settled&.pv&.empty?
          settled.pv = info.pv
        end
      end

      # An exact score beats a later bound, unless only the later line is about the move that was chosen.
      def lines(best_move)
        lines = @latest.merge(@settled).sort.map { |_, info| checked(info) }
        if best_move && lines.any? && lines.first.pv.first != best_move && best_so_far == best_move && @latest[1].score
          lines[0] = checked(@latest[1])
        end
        lines.uniq { |line| line.pv.first || line.multipv } # A stopped search can leave one move at two ranks.
      end

      def checked(info) = info.dup.tap { |copy| copy.pv = legal_prefix(info.pv).freeze }.freeze

      def legal_prefix(moves)
        native = position.native
        moves.each_with_object([]) do |move, legal|
          uci = spell(native, move)
          break legal if uci.nil? || uci == Subject::NULL_MOVE

          legal << uci
          native = native.after(uci)
        end
      end

      # Small engines leave the queen out of a promotion.
      def spell(native, move)
        native.uci(move)
      rescue IllegalMoveError
        spell(native, "#{move}q") if move.match?(/\A[a-h][27][a-h][18]\z/)
      end
    end
  end
end
