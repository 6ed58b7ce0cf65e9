# frozen_string_literal: true

require_relative 'uci_text'

module PGN
  class Engine
    # Drives the built-in engine: the UCI session behind `pgn2 uci`, on native threads of this process.
    # @api private
    class Builtin < Driver
      # The milliseconds that a read waits before it looks for a stop from another thread.
      POLL_INTERVAL_MS = 20
      ERROR_PREFIX = 'info string error: '
      # The names that 3.0 gave them.
      GLANCE = POLL_INTERVAL_MS
      COMPLAINT = ERROR_PREFIX

      attr_reader :name, :options

      def initialize
        super
        @settings = {}
        @session = nil
        @process = nil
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
        error = ask(setoption(option.name, value)).find { |line| line.start_with?(ERROR_PREFIX) }
        raise InvalidArgumentError, error.delete_prefix(ERROR_PREFIX) if error

        @settings[option.name] = value unless option.type == :button
      end

      def new_game
        ask('ucinewgame')
        nil
      end

      def search(search)
        lines = [search.multipv || @settings.fetch('MultiPV', 1), search.position.legal_moves.size].min
        commands = [setoption('MultiPV', lines), setoption('UCI_Chess960', search.position.chess960?),
                    UCIText.position(search), UCIText.go(search)]
        converse(commands, 'bestmove') { |line| follow(search, line) }.split[1]
      end

      def kill
        abandon
        @process = nil
      end

      private

      def setoption(name, value) = "setoption name #{name} value #{value}"

      def follow(search, line)
        raise EngineError, "#{name}: #{line.delete_prefix(ERROR_PREFIX)}" if line&.start_with?(ERROR_PREFIX)

        search.report(**UCIText.info(line)) if line
        @session.write('stop') if search.stopped?
      end

      # @return [Array<String>] what the engine printed while it carried out the command
      def ask(command)
        lines = []
        converse([command, 'isready'], 'readyok') { |line| lines << line if line }
        lines
      end

      # Yields each line before the one that starts with `ending`, and `nil` after each silence.
      # An exception or `break` abandons the session, so that its late answer can reach nobody.
      #
      # @return [String] the last line
      def converse(commands, ending)
        commands.each { |command| session.write(command) }
        answer = nil
        until answer
          lines = @session.read(POLL_INTERVAL_MS) or raise EngineError, "#{name} has ended"
          yield nil if lines.empty?
          lines.each { |line| line.start_with?(ending) ? answer = line : yield(line) }
        end
        answer
      ensure
        abandon unless answer
      end

      def session
        @session ||= Native::Engine.start.tap do |session|
          @settings.each { |name, value| session.write(setoption(name, value)) }
        end
      end

      def abandon
        @session&.write('quit') if alive?
        @session = nil
      end
    end
    private_constant :Builtin
  end
end
