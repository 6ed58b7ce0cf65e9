# frozen_string_literal: true

require_relative 'external'
require_relative 'uci_mates'
require_relative 'uci_text'

module PGN
  class Engine
    # Drives a program through the Universal Chess Interface.
    # @api private
    class UCI < External
      # An engine that keeps to its time gets this long to say so before it is told to stop.
      GRACE = 0.02
      # The longest wait for a sign that the engine has read `go ponder`.
      PONDER_START = 0.25

      def chess960? = !find_option('UCI_Chess960', :check).nil?

      def variants = VariantNames.variants(variant_option&.choices || [])

      def new_game
        recover
        write('ucinewgame')
        synchronise
      end

      def introduce(opponent)
        find_option('UCI_Opponent', :string)&.then { |option| set_option(option, UCIText.opponent(opponent)) }
      end

      def search(request)
        return ponder_hit(request) if @pondered && request.ponder_hit?(@pondered)

        recover
        switch_variant(request.position.variant)
        adjust_options(request)
        write(UCIText.position(request))
        synchronise # Whatever comes before it belongs to an earlier question.
        reply = go(request, UCIText.go(request))
        cut_short?(request, reply) ? go(request, UCIText.shortest_go(request)) : reply
      end

      def ponder(request)
        return unless request

        @searching = true
        @stopped_at = nil
        @pondered = request
        @ponder_start = now
        write(UCIText.position(request), UCIText.go(request, ponder: true))
        @channel.collect
      end

      def pondering? = !@pondered.nil?

      def stop_pondering
        return unless @pondered

        @pondered = nil
        keep_stopping
      end

      private

      def handshake
        @sent = {}
        @unanswered = 0
        @declined = false
        @pondered = nil
        write('uci')
        expect("answer 'uci' (an XBoard engine needs that protocol named)") do |line|
          @name = Regexp.last_match(1) if line =~ /\Aid\s+name\s+(.+)/
          UCIText.option(line)&.then { |option| @options << option }
          line.start_with?('uciok')
        end
      end

      def read(...)
        line = super&.then { |text| UCIText.from_command(text) } or return
        @unanswered -= 1 if line.start_with?('readyok') && @unanswered.positive?
        decline_registration if line == 'registration error'
        line
      end

      def decline_registration
        write('register later') unless @declined
        @declined = true
      end

      def find_option(name, type) = options.find { |option| option.type == type && name.casecmp?(option.name) }

      def send_option(option, value)
        write(UCIText.setoption(option.name, value))
        @sent[option.name] = value
      end

      def variant_option = find_option('UCI_Variant', :combo)

      # The user's own setting holds for standard positions. What the engine has stored is wrong under other rules.
      def switch_variant(variant)
        option = variant_option or return
        name = (@settings[option.name] if variant == :standard) || VariantNames.find(variant, option.choices)
        write('ucinewgame') if adjust(option) { name || option.default }
      end

      def adjust_options(request)
        adjust(find_option('UCI_Chess960', :check)) { request.position.chess960? }
        adjust(find_option('MultiPV', :spin)) { (request.multipv || @settings[_1.name] || 1).clamp(.._1.max) }
        UCIText.modes(request).each do |name, value|
          adjust(find_option(name, :check)) { @settings.fetch(_1.name, value.nil? ? _1.default : value) }
        end
      end

      def adjust(option)
        value = option && yield(option)
        send_option(option, value) if option && @sent.fetch(option.name, option.default) != value
      end

      # Some engines drop an `isready` that comes while they search, so the earlier ones may never be answered.
      def synchronise
        earlier = @unanswered
        nudge
        expect("answer 'isready'") { @unanswered <= earlier }
        read_until(now + STOP_WAIT) { @unanswered.zero? } unless @unanswered.zero?
        @unanswered = 0
      end

      def interrupt = write('stop')

      def nudge
        @unanswered += 1
        write('isready')
      end

      def await_abandoned(seconds)
        keep_stopping
        read_until(now + seconds) { |line| UCIText.reply(line) }
      end

      # `ponderhit` could lie unseen behind `go ponder`, and a nudge would block an engine such as Ethereal.
      def ponder_hit(request)
        @pondered = nil
        nil until @channel.peek(POLL_INTERVAL) || now > @ponder_start + PONDER_START
        go(request, 'ponderhit')
      end

      # Glaurung has no move if the nodes run out during its first depth.
      def cut_short?(request, reply) = request.limits.nodes && reply.move.nil? && request.lines.empty?

      def go(request, command)
        seconds = request.limits.allowance(request.position.player)&.+(GRACE)
        watch = LimitWatch.new(request, depth: UCIText.depth(request.limits), seconds:, patience: patience(request),
                                        timeout: @timeout)
        reply = thinking do
          write(command)
          follow(request, watch)
        end
        restart unless reply
        (reply.nil? || watch.overran?) && request.best_so_far ? Reply.new(move: request.best_so_far) : reply
      end

      # @return [Reply, nil] `nil` if the engine has given the line at its limit, and reads nothing while it searches
      def follow(request, watch)
        until (reply = UCIText.reply(line = read(watch.seconds_left).to_s))
          watch.report(UCIMates.corrected(UCIText.info(line), request)) if line.start_with?('info')
          return if watch.overran? && stopping_for?(STOP_WAIT) && request.best_so_far

          enforce(request, watch)
        end
        reply
      end
    end
  end
end
