# frozen_string_literal: true

module PGN
  module CLI
    # `pgn2 uci`: connects the built-in engine to standard input and output.
    class Uci < Command
      USAGE = '[options]'
      EXAMPLE = "printf 'position startpos moves e2e4\\ngo depth 10\\n' | pgn2 uci"
      LINE_ENDS = "\r\n".bytes.freeze
      private_constant :LINE_ENDS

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
        each_command { |line| engine.write(Text.utf8(line)) }
      rescue IOError, SystemCallError
        engine.write('quit') # The GUI is gone.
      ensure
        engine.finish
      end

      # The protocol lets a line end in a carriage return alone, which `each_line` would wait out.
      def each_command
        line = ''.b
        stdin.binmode.each_byte do |byte|
          next line << byte unless LINE_ENDS.include?(byte)

          yield line
          line = ''.b
        end
        yield line
      end
    end
  end
end
