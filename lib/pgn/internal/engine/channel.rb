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
      # The lines kept while nobody reads them.
      BACKLOG = 10_000

      def initialize(program, log)
        @program = program
        @log = log
        @collector = nil
        @sources = [program.output, program.errors]
        @tails = @sources.to_h { |source| [source, ''.b] }
        @outbox = ''.b
        @partial = ''.b
        @lines = []
      end

      def write(*lines)
        stop_collecting
        lines.each { |line| @log.sent(line, @program.pid) }
        @outbox << "#{lines.join("\n")}\n".b
        flush
      end

      # @return [String, nil] the next line as UTF-8, or `nil` if a wait of at most `seconds` brings none
      def read(seconds)
        peek(seconds)
        @lines.shift
      end

      # Waits at most `seconds` for a line, and leaves it unread.
      def peek(seconds)
        stop_collecting
        transfer(seconds) if @lines.empty?
        @lines.first
      end

      # Gathers lines on another thread until the next read or write, since a full pipe would halt the engine.
      def collect
        stop_collecting
        @collector = Thread.new do
          Thread.current.report_on_exception = false
          Thread.handle_interrupt(Object => :never) { collect_lines until @sources.empty? }
        end
      end

      def stop_collecting
        collector = @collector
        @collector = nil
        collector&.kill&.join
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
        stop_collecting
        @sources.dup.each { |source| receive(source) }
        @tails.values.flat_map do |tail|
          Text.utf8(tail).gsub(/[[:cntrl:]&&[^\n]]/, ' ').lines.map(&:strip).reject(&:empty?).last(5)
        end
      end

      private

      # The thread can be killed only while it waits, so no line is lost.
      def collect_lines
        readable, = Thread.handle_interrupt(Object => :immediate) { IO.select(@sources) }
        readable.each { |source| receive(source) }
        @lines.shift(@lines.size - BACKLOG) if @lines.size > BACKLOG
      end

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
        source == @program.output ? split(chunk || "\n") : @log.complained(chunk.to_s, @program.pid)
      end

      def remember(source, chunk)
        tail = @tails[source] << chunk
        @tails[source] = tail.byteslice(-REMEMBERED..) if tail.bytesize > REMEMBERED
      end

      # UCI lets a line end in CR, LF or both.
      def split(chunk)
        *lines, rest = (@partial << chunk).split(/[\r\n]/, -1)
        @partial = rest.byteslice(0, LONGEST_LINE)
        lines = lines.map { |line| Text.utf8(line).delete_prefix("\uFEFF").strip }.reject(&:empty?)
        @lines.concat(lines)
        lines.each { |line| @log.received(line, @program.pid) }
      end
    end
    private_constant :Channel
  end
end
