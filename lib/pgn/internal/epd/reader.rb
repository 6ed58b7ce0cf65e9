# frozen_string_literal: true

require_relative '../lookup'
require_relative 'unpacker'

module PGN
  class EPD
    # Reads a file of EPD or FEN lines, and checks each.
    class Reader
      COMMENT = %r{\A(?:[#;%]|//|\z)}

      def initialize(chess960:, on_error:, on_warning: nil)
        unless %i[raise skip].include?(on_error) || on_error.respond_to?(:call)
          Arguments.refuse(on_error, 'a choice for on_error: :raise, :skip or a callable')
        end
        @chess960 = chess960
        @on_error = PGN::Reader.handler(:on_error, on_error)
        @on_warning = PGN::Reader.handler(:on_warning, on_warning || :skip)
      end

      def each(source, &)
        return each_in(source, (source.path if source.respond_to?(:path)), &) if source.respond_to?(:gets)
        unless source.is_a?(String) || source.respond_to?(:to_path)
          raise WrongTypeError, "expected a path or an IO, not #{source.class}"
        end

        File.open(Lookup.path(source), 'rb') do |file|
          each_in(file, file.path, whole_file: (file.path if file.stat.file?), &)
        end
      end

      private

      def each_in(io, path, whole_file: nil)
        number = 1
        each_line(io, whole_file) do |kind, line|
          next report(kind == :damage ? ParseError : ParseWarning, line, path, number) unless kind == :line

          text = Text.utf8(line).delete("\uFEFF\x1A").tr("\u00A0", ' ').strip
          epd = parse(text, path, number) unless COMMENT.match?(text)
          number += 1
          yield epd if epd
        end
      end

      # Yields as {Unpacker#each} does. Lines end in LF, CRLF or CR.
      def each_line(io, whole_file, &)
        chunk = io.gets
        return Unpacker.new(chunk, io, whole_file).each(&) if chunk && !Native::Input.plain?(chunk)

        while chunk
          chunk = Text.utf8(chunk).chomp
          (chunk.empty? ? [chunk] : chunk.split("\r", -1)).each { |line| yield :line, line }
          chunk = io.gets
        end
      end

      def read(text)
        EPD.new(text, chess960: @chess960).tap do |epd|
          epd.to_position.native
          epd.operations
        end
      end

      def parse(text, path, number)
        read(text)
      rescue InvalidArgumentError => e
        report(ParseError, e.message, path, number, text)
        nil
      end

      def report(type, reason, path, line, source = nil)
        problem = type.new(reason, path:, line:, source:)
        problem = problem.exception("line #{problem.message}") unless path
        (type == ParseWarning ? @on_warning : @on_error).call(problem)
      end
    end
    private_constant :Reader
  end
end
