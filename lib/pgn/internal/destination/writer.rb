# frozen_string_literal: true

module PGN
  class Destination
    # As much of an `IO` as results need, in front of a block that takes each text and keeps none.
    class Writer
      # Yields a writer whose text goes through a `Native::Encoder` to `io`.
      def self.encoding(encoder, io)
        result = yield new { |text| encoder.encode(text)&.then { |bytes| hand_over(bytes, io) } }
        io.write(encoder.finish)
        result
      end

      # Writes `text` and frees it, since waiting for the collector would let many batches pile up.
      def self.hand_over(text, io)
        io.write(text)
        text.clear if copies?(io)
      end

      # Any other writer may keep the string that it is given.
      def self.copies?(io) = io.is_a?(Stream) ? io.copies? : io.is_a?(IO) || io.is_a?(Writer)

      def initialize(&take)
        @take = take
      end

      def write(*texts)
        text = texts.one? ? texts.first.to_s : texts.map { _1.to_s.b }.join
        @take.call(text) unless text.empty?
        text.bytesize
      end

      def puts(*lines)
        lines = lines.flatten.map { _1.to_s.b }
        print(*(lines.empty? ? [''] : lines).map { |line| line.end_with?("\n") ? line : "#{line}\n" })
      end

      def print(*texts) = write(*texts).then { nil }

      def <<(text) = tap { write(text) }

      def flush = self

      def binmode = self

      def tty? = false
    end
  end
end
