# frozen_string_literal: true

module PGN
  class EPD
    # The lines of a file that is compressed, archived or in UTF-16, whose first bytes have already been read.
    class Unpacker
      # A small file can unpack to a line that fills the memory.
      LONGEST_LINE = 16 * 1024 * 1024
      # A CR at the end may be half of a CRLF.
      LINE_END = /\r\n|\n|\r(?!\z)/

      # @param path [String, nil] of the regular file that `io` reads from its start
      def initialize(head, io, path)
        @head = PGN::Reader::Input::Literal.new(head)
        @rest = PGN::Reader::Input::Stream.new(io)
        @origin = path ? [path, 0, nil] : self
        @line = ''.b
      end

      # Yields `:line`, `:notice` or `:damage`, and its text.
      def each(&)
        input = Native::Input.new(@origin)
        while (piece = input.next)
          take(*piece, &)
          return yield :damage, "a line is longer than #{LONGEST_LINE} bytes" if overlong?
        end
        end_line(&)
      ensure
        input&.close
      end

      # For the native side.
      def read_chunk(length) = @head.read_chunk(length).then { _1.empty? ? @rest.read_chunk(length) : _1 }

      private

      def take(kind, text, &)
        return split(text, &) if kind == :text
        return end_line(&) if kind == :end_of_member

        # Half a line may still be valid, with an operation missing.
        @line.end_with?("\r") ? end_line(&) : @line.clear
        yield kind, text
      end

      def split(text)
        return @line << text unless @line.end_with?("\r") || text.match?(/[\r\n]/)

        *lines, @line = (@line + text).split(LINE_END, -1)
        lines.each { |line| yield :line, line }
      end

      def end_line
        yield :line, @line unless @line.empty?
        @line = ''.b
      end

      # Padding is no part of a line.
      def overlong? = @line.bytesize > LONGEST_LINE && (@line = @line.delete("\x1A").strip).bytesize > LONGEST_LINE / 2
    end
    private_constant :Unpacker
  end
end
