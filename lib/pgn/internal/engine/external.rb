# frozen_string_literal: true

require_relative 'channel'
require_relative 'command'
require_relative 'limit_watch'

module PGN
  class Engine
    # What the drivers of outside programs share: the process, deadlines, and recovery from an abandoned search.
    #
    # A subclass defines `handshake`, `send_option(option, value)`, `synchronise`, `interrupt`, which asks for a
    # move now, `nudge`, which makes the engine look at its input again, and `await_abandoned(seconds)`, which reads
    # past that move and says whether it came.
    #
    # @api private
    class External < Driver
      # How long a read waits before it looks for a stop from another thread.
      POLL_INTERVAL = 0.01
      # The first wait before an engine that has not stopped is nudged.
      NUDGE_WAIT = 0.05
      # The wait for a move after a stop, where we can do without it.
      STOP_WAIT = 0.5
      # An engine that is thought to keep to a depth may be silent for this many timeouts.
      SILENT_TIMEOUTS = 3

      attr_reader :name, :options

      def initialize(command, log, timeout, **surroundings)
        super()
        @command = Command.new(command, **surroundings)
        @name = @command.name
        @log = log
        @timeout = timeout
        @settings = {}
        @program = @channel = @opponent = nil
        @alive = false
        @process = Process.pid
      end

      def start
        @options = []
        @searching = false
        @stopped_at = nil
        @program = Program.new(@command)
        @program.start
        @channel = Channel.new(@program, @log)
        handshake
        @settings.each { |name, value| options.find { _1.name == name }&.then { |option| send_option(option, value) } }
        synchronise
        @alive = true
      end

      def pid = @program&.pid

      # A forked child must leave the pipes to its parent.
      def alive? = @alive && @process == Process.pid

      def set_option(option, value)
        recover
        @settings[option.name] = value unless option.type == :button
        send_option(option, value)
        synchronise
      end

      # Some engines stop pondering to answer, and some answer only when they have stopped.
      def ping
        unless pondering?
          recover
          synchronise
        end
        @program.ending&.then { |ending| give_up(ending) }
      end

      def quit
        stop_pondering
        return if @searching && !await_abandoned(STOP_WAIT) # It is too busy to listen.

        write('quit')
        @channel.close_input
        deadline = due
        @channel.read(POLL_INTERVAL) until @channel.ended? || now > deadline
        give_up("ignored 'quit' for #{format('%g', @timeout)} s", LateError) unless @program.ending(deadline - now)
      end

      def halt = @program&.halt

      def kill
        @alive = false
        end_program
      end

      private

      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

      # The time past which an answer that should take `seconds` is too late.
      def due(seconds = 0) = now + seconds + @timeout

      def write(*lines) = @channel.write(*lines)

      # @return [String, nil] the next line, or `nil` after a short silence
      def read(seconds = nil)
        line = @channel.read([*seconds&.nonzero?, POLL_INTERVAL].min)
        give_up(@program.ending(0.5) || 'closed its output') if line.nil? && @channel.ended?
        line
      end

      # Yields each line until the block is satisfied.
      # @return [Boolean] whether that happened by the deadline
      def read_until(deadline)
        until (line = read) && yield(line)
          return false if now > deadline

          keep_stopping if @searching && @stopped_at
        end
        true
      end

      def expect(action, &) = read_until(due, &) || late(action)

      def late(action) = give_up("did not #{action} within #{format('%g', @timeout)} s", LateError)

      # Runs a search. If an exception leaves it, its move is still to come: {#recover} waits for that.
      def thinking
        @stopped_at = nil
        @searching = true
        yield.tap { @searching = false }
      ensure
        keep_stopping if @searching && alive?
      end

      # Many engines poll their pipe but read through a buffer, where a command that came with another lies unseen
      # until more arrives.
      def keep_stopping
        if @stopped_at.nil?
          @stopped_at = now
          @nudge_wait = NUDGE_WAIT
          interrupt
        elsif now > @stopped_at + @nudge_wait
          @nudge_wait = 2 * (now - @stopped_at)
          nudge
        end
      end

      def stopping_for?(seconds) = !@stopped_at.nil? && now > @stopped_at + seconds

      # One step of a search, after a line or a silence.
      def enforce(request, watch)
        request.check_wanted
        watch.check_measured(name)
        keep_stopping if @stopped_at || watch.enough?
        overdue if stopping_for?(@timeout)
      end

      def patience(request, heeds_depth: true)
        heeds_depth && !request.limits.nodes ? SILENT_TIMEOUTS * @timeout : @timeout
      end

      def recover
        stop_pondering
        return unless @searching

        restart unless await_abandoned(@timeout)
        @searching = false
      end

      # The engine stays open meanwhile, as other threads see it.
      def restart
        end_program
        restarted = start
      ensure
        kill unless restarted
      end

      def end_program
        @channel&.stop_collecting
      rescue StandardError
        nil # The logger failed on a line that nobody will read.
      ensure
        @program&.kill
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
