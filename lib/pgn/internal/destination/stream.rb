# frozen_string_literal: true

module PGN
  class Destination
    # Passes writes on to an `IO`, and its failures to a block, which may raise them or let them go.
    class Stream
      # Lends `io` to the block and closes it. A failure names `path`.
      def self.open(io, path)
        io.sync = true # Or closing would have a write to fail at.
        yield new(io) { |error| raise SystemCallError.new(path, error.errno), cause: nil }
      ensure
        io.close
      end

      def initialize(io, &on_failure)
        @io = io
        @on_failure = on_failure
      end

      def write(*texts) = attempt { @io.write(*texts) } || 0

      def puts(*lines) = attempt { @io.puts(*lines) }

      def print(*texts) = attempt { @io.print(*texts) }

      def <<(text) = tap { write(text) }

      def flush = tap { attempt { @io.flush } }

      def binmode = tap { @io.binmode }

      def tty? = @io.respond_to?(:tty?) && @io.tty?

      def copies? = Writer.copies?(@io)

      private

      def attempt
        yield
      rescue SystemCallError => e
        @on_failure.call(e)
        nil
      end
    end
  end
end
