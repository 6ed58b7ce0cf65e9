# frozen_string_literal: true

require_relative 'channel'

module PGN
  class Engine
    # What the drivers of outside programs share: the process, deadlines, and recovery from an abandoned search.
    #
    # A subclass defines `handshake`, `send_option(option, value)`, `synchronise`, `interrupt`, which asks for a
    # move now, and `await_abandoned`, which reads past that move and says whether it came.
    #
    # @api private
    class External < Driver
      # How long a read waits before it looks for a stop from another thread.
      POLL_INTERVAL = 0.05
      # Longer than it takes to read a line, so that a flood of them earns an engine no time.
      SHORTEST_PAUSE = 0.002

      attr_reader :name, :options

      def initialize(command, timeout)
        super()
        @words = Program.words(command)
        @name = File.basename(Text.utf8(@words.first))
        @timeout = timeout
        @settings = {}
        @program = nil
        @alive = false
      end

      def start
        @options = []
        @searching = false
        @program = Program.new(@words)
        @program.start
        @channel = Channel.new(@program)
        handshake
        @settings.each { |name, value| options.find { _1.name == name }&.then { |option| send_option(option, value) } }
        synchronise
        @alive = true
      end

      def pid = @program&.pid

      def alive? = @alive

      def set_option(option, value)
        recover
        @settings[option.name] = value unless option.type == :button
        send_option(option, value)
        synchronise
      end

      def quit
        return if @searching # It may be too busy to listen.

        write('quit')
        @channel.close_input
        deadline = due
        @channel.read(POLL_INTERVAL) until @channel.ended? || now > deadline
        give_up("ignored 'quit' for #{format('%g', @timeout)} s", LateError) unless @program.ending(deadline - now)
      end

      def halt = @program&.halt

      def kill
        @alive = false
        @program&.kill
      end

      private

      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

      # The time past which an answer that should take `seconds` is too late.
      def due(seconds = 0) = now + seconds + @timeout

      def past?(time) = !time.nil? && now > time

      def write(*lines) = @channel.write(*lines)

      # @return [String, nil] the next line, or `nil` after a short silence
      def read
        line = @channel.read(POLL_INTERVAL)
        give_up(@program.ending(0.5) || 'closed its output') if line.nil? && @channel.ended?
        line
      end

      # Yields each line until the block is satisfied.
      # @return [Boolean] whether that happened by the deadline
      def read_until(deadline)
        until (line = read) && yield(line)
          return false if now > deadline
        end
        true
      end

      def expect(action, &) = read_until(due, &) || late(action)

      def late(action) = give_up("did not #{action} within #{format('%g', @timeout)} s", LateError)

      # Runs a search. If an exception or `break` leaves it, its move is still to come: {#recover} waits for that.
      def thinking
        @searching = true
        yield.tap { @searching = false }
      ensure
        interrupt if @searching && alive?
      end

      # @return [Float, nil] the deadline, put off by the time that the user's block kept us from reading
      def extend_deadline(deadline)
        before = now
        yield
        pause = now - before
        deadline && pause > SHORTEST_PAUSE ? deadline + pause : deadline
      end

      def recover
        return unless @searching

        restart unless await_abandoned
        @searching = false
      end

      def restart
        kill
        start
      ensure
        kill unless alive?
      end

      def overdue = give_up("was still searching #{format('%g', @timeout)} s after its move was due", LateError)

      def give_up(reason, error = EngineError)
        output = @channel.last_output
        kill
        quote = output.empty? ? 'It printed nothing.' : "Its last output:\n#{output.join("\n").gsub(/^/, '    ')}"
        raise error, "#{name} #{reason}. #{quote}"
      end
    end
    private_constant :External
  end
end
