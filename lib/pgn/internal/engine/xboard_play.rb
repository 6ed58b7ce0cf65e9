# frozen_string_literal: true

module PGN
  class Engine
    # The part of {XBoard} that has the engine make a move, and ponder after it.
    # @api private
    module XBoardPlay
      # The engine chooses what to ponder on, and has begun already.
      def ponder(_expected) = (@channel.collect if pondering?)

      def pondering? = @pondering

      def stop_pondering
        return unless @pondering

        @pondering = @hard = false
        write('easy', 'force') if alive?
      end

      private

      def go(request)
        prepare(request, depth: XBoardText.depth(request.limits)) { time_control(request) }
        @fixed_time = true if request.limits.time || !request.limits.clock
        resend_time_control(request)
        play_after(request, 'go')
      end

      # An engine that keeps the time of `st` for good would spend its whole clock on one move.
      def timing(request)
        @fixed_time && @dialect.keeps_limits? ? request.limits.off_clock(request.position.player) : request.limits
      end

      # A pondering engine answers the opponent's move by itself, under the limits that it has.
      def resumes?(request)
        @pondering && request.ponder? && request.root_moves.nil? && @board.continuation(request)&.size == 1 &&
          request.limits.like?(@played_under) && !@board.false_castling?(request)
      end

      def answer_pondering(request)
        news = Reply.new
        deadline = due
        skip_output { |line| note_afterthought(line, request, news) } while @channel.peek(0) && now < deadline
        return conclude(request, Reply.new(resigned: true), cut: false) if news.resigned

        @pondering = false
        play_after(request, *clocks(request), *@board.commands(request))
      end

      def time_control(request)
        player = request.position.player
        [XBoardText.time_control(timing(request), player, whole: @dialect.refuses?('level')), *clocks(request)]
      end

      # The first `level` may have had a fraction that the engine refused.
      def resend_time_control(request)
        return if @level_resent || !@dialect.refuses?('level')

        @level_resent = true
        write(*time_control(request))
      end

      def clocks(request) = offers?('time') ? XBoardText.clocks(timing(request), request.position.player) : []

      def play_after(request, *commands)
        @analysing = false
        @played_under = request.limits
        watch = watch_move(request)
        reply = thinking do
          write(*('draw' if request.draw_offered? && offers?('draw')), *commands)
          follow(request, watch)
        end
        reply ? after_move(request, reply) : after_silence(watch)
        conclude(request, reply || Reply.new, cut: reply.nil? || watch.overran?)
      end

      def watch_move(request)
        LimitWatch.new(request, depth: XBoardText.depth(request.limits), timeout: @timeout,
                                seconds: timing(request).allowance(request.position.player),
                                patience: patience(request, heeds_depth: offers?('done') && !@dialect.refuses?('sd')))
      end

      # @return [Reply, nil] `nil` if the engine will not move
      def follow(request, watch)
        @claimed = false
        until (reply = reply_in(line = read(watch.seconds_left).to_s, request))
          note_thinking(line, request) { |fields| watch.report(fields) }
          @claimed ||= XBoardText.result?(line)
          keep_stopping if @claimed
          return if stopping_for?(External::STOP_WAIT) && (@claimed || request.best_so_far)

          enforce(request, watch)
        end
        reply
      end

      # A line that starts with an illegal move is left over from another position.
      def note_thinking(line, request)
        XBoardText.remark(line)&.then { |string| request.report(string:) }
        fields = @dialect.thinking(line, request) or return
        yield fields if !request.ponder? || request.legal(fields[:pv].first.to_s)
      end

      # GNU Chess names each move twice, and a move cannot be played twice running.
      def reply_in(line, request)
        return Reply.new(resigned: true) if XBoardText.resignation?(line, request.position.player)

        move = XBoardText.move(line) or return
        Reply.new(move:) unless request.ponder? && move == @last_move && !request.legal(move)
      end

      # A draw offer, a hint or a resignation may follow the move.
      def after_move(request, reply)
        @last_move = reply.move
        @board.played(reply.move && request.legal(reply.move))
        @pondering = request.ponder? && @board.known?
        write('force') unless @pondering
        hear = ->(line) { note_afterthought(line, request, reply) }
        @pondering ? skip_output(&hear) : synchronise(&hear)
        @unsettled = !offers?('ping') && last_word?(request, reply)
      rescue EngineError
        nil # The move stands, and the next question finds the engine closed.
      end

      # Whether the engine may yet send a result or another move. Without `ping`, they would answer the next question.
      def last_word?(request, reply)
        move = reply.move && request.legal(reply.move)
        move.nil? || reply.resigned || request.ends_game?(move)
      end

      def note_afterthought(line, request, reply)
        reply.resigned = true if XBoardText.resignation?(line, request.position.player)
        reply.ponder = XBoardText.hint(line) || reply.ponder
      end

      # An engine that ignores `?` is restarted, and its last line stands.
      def after_silence(watch)
        @dialect.ignored_stop(on_time: watch.seconds_left&.zero?) unless @claimed
        offered = @draw_offered
        restart
        @draw_offered = offered
      end

      def conclude(request, reply, cut:)
        best = request.best_so_far
        overruled = cut && best && !reply.resigned && best != request.legal(reply.move.to_s)
        reply = Reply.new(move: best) if overruled
        reply.draw_offered = @draw_offered
        @draw_offered = false
        leave_game if overruled || reply.resigned # The engine's board is no longer the game's.
        reply
      end
    end
    private_constant :XBoardPlay
  end
end
