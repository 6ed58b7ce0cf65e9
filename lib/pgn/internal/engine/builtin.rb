# frozen_string_literal: true

require_relative 'uci_text'

module PGN
  class Engine
    # Drives the built-in engine: the UCI session behind `pgn2 uci`, on native threads of this process.
    # @api private
    class Builtin < Driver
      # The milliseconds that a read waits before it looks for a stop from another thread.
      POLL_INTERVAL_MS = 10
      ERROR_PREFIX = 'info string error: '
      # The names that 3.0 gave them.
      GLANCE = POLL_INTERVAL_MS
      COMPLAINT = ERROR_PREFIX

      attr_reader :name, :options

      def initialize(log)
        super()
        @log = log
        @settings = {}
        @session = @process = @pondered = nil
        @searching = false
      end

      def start
        @process = Process.pid
        lines = ask('uci')
        @name = lines.first.delete_prefix('id name ')
        @options = lines.filter_map { |line| UCIText.option(line) }
      end

      # A forked child has none of the engine's threads.
      def alive? = @process == Process.pid

      def set_option(option, value)
        error = ask(UCIText.setoption(option.name, value)).find { |line| line.start_with?(ERROR_PREFIX) }
        raise InvalidArgumentError, error.delete_prefix(ERROR_PREFIX) if error

        @settings[option.name] = value unless option.type == :button
      end

      def new_game
        ask('ucinewgame')
        nil
      end

      def ping = (ask unless pondering?)

      def search(request)
        hit = @pondered && request.ponder_hit?(@pondered)
        hit ? @pondered = nil : recover
        commands = hit ? ['ponderhit'] : [*modes(request), UCIText.position(request), UCIText.go(request)]
        @stopping = false
        UCIText.reply(converse(commands, 'bestmove') { |line| follow(request, line) })
      end

      def ponder(request)
        return unless request

        @searching = true
        @pondered = request
        write(UCIText.position(request), UCIText.go(request, ponder: true))
      end

      def pondering? = !@pondered.nil?

      def stop_pondering
        write('stop') if @pondered
        @pondered = nil
      end

      def kill
        abandon
        @process = nil
      end

      private

      def refuse_variant(variant)
        raise VariantError, "the built-in engine plays only standard chess, not #{Variant.title(variant)}"
      end

      def modes(request)
        lines = [request.multipv || @settings.fetch('MultiPV', 1), request.position.legal_moves.size].min
        modes = UCIText.modes(request).to_h { |name, value| [name, @settings.fetch(name, value != false)] }
        # Analysis mode turns the book off too, which must not overrule a user who turned it on.
        modes['UCI_AnalyseMode'] = false if @settings['OwnBook'] && !@settings.key?('UCI_AnalyseMode')
        modes.merge('MultiPV' => lines, 'UCI_Chess960' => request.position.chess960?)
             .map { |name, value| UCIText.setoption(name, value) }
      end

      def follow(request, line)
        raise EngineError, "#{name}: #{line.delete_prefix(ERROR_PREFIX)}" if line&.start_with?(ERROR_PREFIX)

        request.report(**UCIText.info(line)) if line
        request.check_wanted
        return if @stopping || !request.stopped?

        @stopping = true
        write('stop')
      end

      def recover
        stop_pondering
        converse([], 'bestmove') { nil } if @searching
      end

      # @return [Array<String>] what the engine printed while it carried out the commands
      def ask(*commands)
        recover
        lines = []
        converse([*commands, 'isready'], 'readyok') { |line| lines << line if line }
        lines
      end

      # Yields each line before the one that starts with `ending`, and `nil` after each silence.
      # An exception abandons the session, so that its late answer can reach nobody.
      #
      # @return [String] the last line
      def converse(commands, ending)
        write(*commands)
        answer = nil
        until answer
          lines = read
          yield nil if lines.empty?
          lines.each { |line| line.start_with?(ending) ? answer = line : yield(line) }
        end
        @searching = false
        answer
      ensure
        abandon unless answer
      end

      def write(*commands)
        commands = [*@settings.map { |name, value| UCIText.setoption(name, value) }, *commands] unless @session
        @session ||= Native::Engine.start
        commands.each do |command|
          @log.sent(command, 'builtin')
          @session.write(command)
        end
      end

      def read
        lines = @session.read(POLL_INTERVAL_MS) or raise EngineError, "#{name} has ended"
        lines.each { |line| @log.received(line, 'builtin') }
      end

      def abandon
        @session&.write('quit') if alive?
        @session = @pondered = nil
        @searching = false
      end
    end
    private_constant :Builtin
  end
end
