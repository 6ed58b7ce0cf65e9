# frozen_string_literal: true

module PGN
  class Engine
    # An engine's process, which never outlives Ruby.
    # @api private
    class Program
      WINDOWS = RUBY_PLATFORM.match?(/mswin|mingw/)

      # Each running program, with the process that started it: a fork must leave its parent's alone.
      RUNNING = {}.compare_by_identity
      # A finalizer runs after every `at_exit` block, and a test runner does all its work in one of those.
      LIFETIME = Object.new
      ObjectSpace.define_finalizer(LIFETIME, proc { RUNNING.dup.each_key(&:kill) })

      attr_reader :pid, :input, :output, :errors

      # @param command [Command]
      def initialize(command)
        @command = command
        @pid = @ending = nil
      end

      def start
        # An interrupt between spawning and noting the process would leave it running.
        Thread.handle_interrupt(Object => :never) do
          @pid = launch
          RUNNING[self] = Process.pid
        end
      rescue SystemCallError => e
        kill
        raise NotFoundError, "cannot start the engine #{@command}: #{e.class.new.message}"
      end

      # @return [String, nil] how it ended, if it does within the seconds given
      def ending(seconds = 0)
        pause = 0.001
        until reap(Process::WNOHANG) || seconds <= 0
          sleep pause
          seconds -= pause
          pause = [pause * 2, 0.02].min
        end
        @ending
      end

      # Leaves the pipes open, since another thread may be reading them.
      def halt = (kill_group if RUNNING[self] == Process.pid && !@ending)

      def kill
        Thread.handle_interrupt(Object => :never) do
          halt
          reap(0) if RUNNING.delete(self) == Process.pid
          [input, output, errors].each { |pipe| pipe&.close }
        end
      end

      private

      # A group of its own lets us end what a wrapper script starts, and keeps the terminal's Ctrl-C for Ruby.
      def launch
        its_input, @input = IO.pipe.each(&:binmode)
        @output, its_output = IO.pipe.each(&:binmode)
        @errors, its_errors = IO.pipe.each(&:binmode)
        group = WINDOWS ? { new_pgroup: true } : { pgroup: true }
        @command.spawn(in: its_input, out: its_output, err: its_errors, **group)
      ensure
        [its_input, its_output, its_errors].each { |pipe| pipe&.close }
      end

      def reap(flags)
        return @ending if @ending

        _, status = Process.wait2(pid, flags)
        return unless status

        kill_group
        signal = status.termsig
        @ending = signal ? "was killed by SIG#{Signal.signame(signal)}" : "exited with status #{status.exitstatus}"
      rescue Errno::ECHILD
        @ending = 'exited'
      end

      def kill_group
        Process.kill(:KILL, WINDOWS ? pid : -pid)
      rescue Errno::ESRCH, Errno::EPERM
        nil # Nothing is left of it.
      end
    end
    private_constant :Program
  end
end
