# frozen_string_literal: true

module PGN
  module CLI
    # `pgn2 uci`: connects the built-in engine to standard input and output.
    class Uci < Command
      USAGE = '[options]'
      EXAMPLE = "printf 'position startpos moves e2e4\\ngo depth 10\\n' | pgn2 uci"

      private

      def define_options(_parser) = nil

      def call(arguments)
        raise UsageError, "uci takes its commands on standard input, not '#{arguments.first}'" if arguments.any?

        converse(Native::Engine.start)
        OK
      end

      def converse(engine)
        listener = Thread.new { listen(engine) }
        while (lines = engine.read(nil))
          stdout.write("#{lines.join("\n")}\n")
          stdout.flush
        end
      ensure
        listener&.kill
        engine.write('quit')
      end

      def listen(engine)
        stdin.binmode.each_line { |line| engine.write(Text.utf8(line)) }
      rescue IOError, SystemCallError
        engine.write('quit') # The GUI is gone.
      ensure
        engine.finish
      end
    end
  end
end
