# frozen_string_literal: true

require_relative 'external'
require_relative 'uci_text'

module PGN
  class Engine
    # Drives a program through the Universal Chess Interface.
    # @api private
    class UCI < External
      BEST_MOVE = /\Abestmove\b\s*(\S*)/
      NO_MOVE = ['', '(none)', 'none', '0000', 'NULL', 'null', 'a1a1'].freeze

      def chess960? = !@chess960.nil?

      def new_game
        recover
        write('ucinewgame')
        synchronise
      end

      def search(search)
        recover
        adjust(@chess960, search.position.chess960?)
        adjust(@multipv, (search.multipv || @settings[@multipv.name] || 1).clamp(..@multipv.max)) if @multipv
        thinking do
          @unanswered += 1
          write(UCIText.position(search), 'isready', UCIText.go(search))
          await_ready # Whatever comes before it belongs to an earlier question.
          follow(search)
        end
      end

      private

      def handshake
        @sent = {}
        @unanswered = 0
        write('uci')
        expect("answer 'uci' (an XBoard engine needs that protocol named)") do |line|
          @name = Regexp.last_match(1) if line =~ /\Aid\s+name\s+(.+)/
          UCIText.option(line)&.then { |option| @options << option }
          line == 'uciok'
        end
        @chess960 = find_option('UCI_Chess960', :check)
        @multipv = find_option('MultiPV', :spin)
      end

      def find_option(name, type) = options.find { |option| option.named?(name) && option.type == type }

      def send_option(option, value)
        write("setoption name #{option.name}#{" value #{value}" unless value.nil?}")
        @sent[option.name] = value
      end

      def adjust(option, value)
        send_option(option, value) if option && @sent.fetch(option.name, option.default) != value
      end

      def synchronise
        @unanswered += 1
        write('isready')
        await_ready
      end

      def await_ready
        expect("answer 'isready'") do |line|
          @unanswered -= 1 if line == 'readyok'
          @unanswered <= 0
        end
      end

      def interrupt = write('stop')

      def await_abandoned
        read_until(due) do |line|
          @unanswered -= 1 if line == 'readyok'
          @unanswered <= 0 && BEST_MOVE.match?(line)
        end
      end

      def follow(search)
        deadline = search.limits.allowance(search.position.player)&.then { |seconds| due(seconds) }
        stopping = false
        until (reply = BEST_MOVE.match(line = read))
          deadline = extend_deadline(deadline) { search.report(**UCIText.info(line)) } if line&.start_with?('info')
          if search.stopped? && !stopping
            stopping = true
            interrupt
            deadline = [*deadline, due].min
          end
          overdue if past?(deadline)
        end
        reply[1] unless NO_MOVE.include?(reply[1])
      end
    end
  end
end
