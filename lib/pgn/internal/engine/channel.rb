# frozen_string_literal: true

require_relative 'program'

module PGN
  class Engine
    # Lines to and from a {Program}. All three pipes move together, so a full one never blocks either side.
    # @api private
    class Channel
      CHUNK = 65_536
      # The part of an endless line that is kept.
      LONGEST_LINE = 65_536
      # The bytes of each stream that an error quotes.
      REMEMBERED = 600

      def initialize(program)
        @program = program
        @sources = [program.output, program.errors]
        @tails = @sources.to_h { |source| [source, ''.b] }
        @outbox = ''.b
        @partial = ''.b
        @lines = []
      end

      def write(*lines)
        @outbox << "#{lines.join("\n")}\n".b
        flush
      end

      # @return [String, nil] the next line as UTF-8, or `nil` if a wait of at most `seconds` brings none
      def read(seconds)
        transfer(seconds) if @lines.empty?
        @lines.shift&.then { |line| Text.utf8(line).strip }
      end

      # Whether every line has been read, and no more can come.
      def ended? = @lines.empty? && !@sources.include?(@program.output)

      # Many engines quit at the end of their input, whatever they were told.
      def close_input
        @outbox.clear
        @program.input.close
      end

      # @return [Array<String>] the last lines of standard output, then of standard error
      def last_output
        @sources.dup.each { |source| receive(source) }
        @tails.values.flat_map do |tail|
          Text.utf8(tail).gsub(/[[:cntrl:]&&[^\n]]/, ' ').lines.map(&:strip).reject(&:empty?).last(5)
        end
      end

      private

      def transfer(seconds)
        readable, writable = IO.select(@sources, (@outbox.empty? ? nil : [@program.input]), nil, seconds)
        return notice_death unless readable

        flush unless writable.empty?
        readable.each { |source| receive(source) }
      end

      # A child that the engine left behind can hold the pipe open; noticing the death ends it too.
      def notice_death = @program.ending

      def flush
        written = @program.input.write_nonblock(@outbox, exception: false)
        @outbox = @outbox.byteslice(written..) if written.is_a?(Integer)
      rescue Errno::EPIPE
        @outbox.clear # Reading will tell what became of it.
      end

      def receive(source)
        chunk = source.read_nonblock(CHUNK, exception: false)
        return if chunk == :wait_readable

        chunk ? remember(source, chunk) : @sources.delete(source)
        split(chunk || "\n") if source == @program.output
      end

      def remember(source, chunk)
        tail = @tails[source] << chunk
        @tails[source] = tail.byteslice(-REMEMBERED..) if tail.bytesize > REMEMBERED
      end

      def split(chunk)
        *lines, rest = (@partial << chunk).split("\n", -1)
        @partial = rest.byteslice(0, LONGEST_LINE)
        @lines.concat(lines)
      end
    end
    private_constant :Channel
  end
end
