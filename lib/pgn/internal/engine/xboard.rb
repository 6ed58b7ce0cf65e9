# frozen_string_literal: true

require_relative 'external'
require_relative 'xboard_analysis'
require_relative 'xboard_board'
require_relative 'xboard_dialect'
require_relative 'xboard_features'
require_relative 'xboard_play'
require_relative 'xboard_text'

module PGN
  class Engine
    # Drives a program through the XBoard protocol.
    # @api private
    class XBoard < External
      include XBoardAnalysis
      include XBoardFeatures
      include XBoardPlay

      # Deeper than a search gets, yet within what small engines accept.
      NO_DEPTH_LIMIT = 60

      def initialize(...)
        super
        @dialect = XBoardDialect.new
        @asking = @slow_features = @level_resent = false
      end

      def chess960? = @board.variant_names.include?('fischerandom') && offers?('setboard')

      def variants = VariantNames.variants(@board.variant_names)

      # `variant` takes one name, and `edit` knows nothing of pockets or checks.
      def check_start(position)
        variant = position.variant
        if variant != :standard && variants.include?(variant)
          refuse_variant(variant, 'with the castling of Chess960 over XBoard') if position.chess960?
          refuse_variant(variant, 'from a set-up position') unless @board.usual_start?(position) || sets_up?(variant)
        end
        super
      end

      def behind? = !(offers?('done') || @searching || pondering?)

      def catch_up
        skip_output if behind?
      rescue EngineError
        nil # The next question finds the engine closed.
      end

      # A restart that is due comes now, before any clock runs.
      def new_game
        leave_game
        renew if @unsettled || (@used && !offers?('reuse'))
      end

      def introduce(opponent)
        recover
        @opponent = opponent
        write(*introduction)
        synchronise
      end

      # An engine that learns wants to see the last moves too.
      def finish_game(result)
        recover
        moves = @board.moves_to(result.subject) if result.subject
        write('force', *moves, "result #{result.text} {#{result.reason}}")
        leave_game
        synchronise
      end

      def search(request)
        @asking = true
        check_start(@board.told(request).start)
        return dead_draw(request) if request.position.insufficient_material?
        return answer_pondering(request) if resumes?(request)

        recover
        return rank_moves(request) || no_ranking(request) if ranks?(request)

        no_ranking(request) if request.root_moves

        (rank_moves(request) if needs_analysis_mode?(request)) || go_for_score(request)
      rescue LateFeatures
        restart
        retry
      ensure
        @asking = false
      end

      private

      def handshake
        @pings = 0
        @depth_limited = @fixed_time = @pondering = @hard = @used = @draw_offered = @analysing = @unsettled = false
        @book = nil
        read_features
        write('new', 'force', 'e2e4') if @dialect.needs_a_move?
      end

      def sets_up?(variant) = offers?('setboard') && !(variant == :crazyhouse && @dialect.drops_pockets?)

      def leave_game
        stop_pondering
        @board.forget
        @draw_offered = false
      end

      # Many engines will not search where nobody can mate, and some do not say so. Every move draws there.
      def dead_draw(request)
        stop_pondering
        moves = (request.root_moves || request.position.legal_moves).first(request.multipv || 1)
        moves.each.with_index(1) { |move, multipv| request.report(multipv:, cp: 0, depth: 0, nodes: 0, pv: [move]) }
        Reply.new(move: moves.first, draw_offered: true)
      end

      def no_ranking(request)
        request.root_moves ? raise(EngineError, "#{name} cannot search only some moves") : late('start analysing')
      end

      def send_option(option, value) = write(XBoardText.setting(option, value))

      def read(...)
        line = super&.then { |text| XBoardText.unprompted(text) }
        wake_if_mute(line)
        return unless line

        take_features(line)
        give_up('refused a legal move or position') if XBoardText.refusal?(line)
        @dialect.hear(line)
        @draw_offered = true if XBoardText.draw_offer?(line)
        line
      end

      # Without `ping`, all that can be done is to read what has come.
      def synchronise(&)
        return skip_output(&) unless offers?('ping')

        write("ping #{@pings += 1}")
        expect("answer 'ping'") do |line|
          yield line if block_given?
          line.split == ['pong', @pings.to_s]
        end
      end

      def skip_output
        deadline = now + POLL_INTERVAL
        while now < deadline && @channel.peek(0)
          line = read
          yield line if block_given?
        end
      end

      # Outside analysis mode, `exit` ends many an engine.
      def interrupt = write(@analysing && !@dialect.refuses?('analyze') ? 'exit' : '?')

      def nudge = (write('?') unless @analysing)

      # An engine may ignore `?`, so a restart is quicker than a long wait.
      def await_abandoned(seconds)
        @board.forget
        return leave_analysis(seconds) if @analysing

        keep_stopping
        read_until(now + STOP_WAIT) { |line| XBoardText.move(line) }.tap { write('force') }
      end

      # Sets up the position, and whatever the block adds.
      def prepare(request, depth: nil)
        renew if @unsettled || (@used && !offers?('reuse') && !@board.continuation(request))
        @used = true
        fresh = !@board.continuation(request)
        @draw_offered = false if fresh
        write(*@board.commands(request), *(introduction if fresh), *ponder_switch(request), 'post',
              *(yield if block_given?), *depth_limit(depth))
        switch_book(!request.analysis?)
        synchronise # Whatever comes before it belongs to an earlier question.
      end

      def renew
        quit unless offers?('reuse')
        restart
      end

      def introduction = @opponent ? XBoardText.opponent(@opponent, name: offers?('name')) : []

      def ponder_switch(request)
        return if @hard == request.ponder?

        (@hard = request.ponder?) ? 'hard' : 'easy'
      end

      # `new` should lift a depth limit, but Fairy-Max keeps it.
      def depth_limit(plies)
        command = ("sd #{plies || NO_DEPTH_LIMIT}" if (plies || @depth_limited) && !@dialect.refuses?('sd'))
        @depth_limited = !plies.nil?
        command
      end

      # A book that was off from the start is the user's choice, and stays off.
      def switch_book(wanted)
        return if !@dialect.book_switch? || @book == :unused || (@book != :off) == wanted

        first = @book.nil?
        @book = toggle_book
        @book = toggle_book.then { :unused } if first && @book == :on
      end

      def toggle_book
        state = nil
        write('book')
        expect("answer 'book'") { |line| state = line[/\Abook (on|off)/, 1] }
        state.to_sym
      end
    end
  end
end
