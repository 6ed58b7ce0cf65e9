# frozen_string_literal: true

require_relative '../lookup'

module PGN
  class EPD
    # Reads a file of EPD or FEN lines, and checks each.
    class Reader
      COMMENT = %r{\A(?:[#;%]|//|\z)}
      UTF16_MARKS = { "\xFF\xFE".b => Encoding::UTF_16LE, "\xFE\xFF".b => Encoding::UTF_16BE }.freeze

      def initialize(chess960:, on_error:)
        unless %i[raise skip].include?(on_error) || on_error.respond_to?(:call)
          Arguments.refuse(on_error, 'a choice for on_error: :raise, :skip or a callable')
        end
        @chess960 = chess960
        @on_error = on_error
      end

      def each(source, &)
        return each_in(source, (source.path if source.respond_to?(:path)), &) if source.respond_to?(:gets)
        unless source.is_a?(String) || source.respond_to?(:to_path)
          raise WrongTypeError, "expected a path or an IO, not #{source.class}"
        end

        File.open(Lookup.path(source), 'rb') { |file| each_in(file, file.path, &) }
      end

      private

      def each_in(io, path)
        number = 0
        each_line(io) do |line|
          number += 1
          text = Text.utf8(line).delete("\uFEFF\x1A").tr("\u00A0", ' ').strip
          epd = parse(text, path, number) unless COMMENT.match?(text)
          yield epd if epd
        end
      end

      # Lines end in LF, CRLF or CR.
      def each_line(io, &)
        chunk = io.gets
        encoding = UTF16_MARKS[chunk&.b&.slice(0, 2)]
        return Text.utf8((chunk.b + io.read.b).force_encoding(encoding)).split(/\r\n?|\n/, &) if encoding

        while chunk
          chunk = Text.utf8(chunk).chomp
          chunk.empty? ? yield(chunk) : chunk.split("\r", -1, &)
          chunk = io.gets
        end
      end

      def parse(text, path, number)
        EPD.new(text, chess960: @chess960).tap do |epd|
          epd.to_position.native
          epd.operations
        end
      rescue InvalidArgumentError => e
        error = ParseError.new(e.message, path:, line: number, source: text)
        error = error.exception("line #{error.message}") unless path
        raise error if @on_error == :raise

        @on_error.call(error) unless @on_error == :skip
        nil
      end
    end
    private_constant :Reader
  end
end
