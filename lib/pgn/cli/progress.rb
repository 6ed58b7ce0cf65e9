# frozen_string_literal: true

module PGN
  module CLI
    # A progress bar with rate and time left. It shows only on a terminal, and only once the work is long.
    class Progress
      DELAY = 0.5
      INTERVAL = 0.1
      BAR_WIDTH = 24

      # @param total [Integer, nil] `nil` when it is unknown, as for a pipe
      # @param unit [String, nil] what is counted; `nil` for bytes
      def initialize(io, total: nil, unit: nil)
        @io = io if io.respond_to?(:tty?) && io.tty?
        @total = total if total&.positive?
        @unit = unit
        @started = now
        @due = @started + DELAY
      end

      def update(done)
        return unless @io && now >= @due

        @due = now + INTERVAL
        @shown = true
        @io.print "\r#{line(done, done / (now - @started))}\e[K"
      end

      # Wipes the bar, to make way for a message or for good.
      def clear
        @io.print "\r\e[K" if @shown
        @shown = false
      end

      private

      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

      def line(done, rate)
        return "#{amount(done)}  #{amount(rate)}/s" unless @total

        share = done.fdiv(@total).clamp(0, 1)
        left = rate.positive? ? "  #{clock([@total - done, 0].max / rate)} left" : ''
        "[#{('#' * (share * BAR_WIDTH).floor).ljust(BAR_WIDTH, '-')}] #{(share * 100).floor}%  #{amount(rate)}/s#{left}"
      end

      def amount(count) = @unit ? "#{count.round(1)} #{@unit}" : "#{(count / 1e6).round(1)} MB"

      def clock(seconds)
        minutes, seconds = seconds.ceil.divmod(60)
        parts = minutes < 60 ? [minutes, seconds] : [*minutes.divmod(60), seconds]
        [parts.first, *parts.drop(1).map { |part| part.to_s.rjust(2, '0') }].join(':')
      end
    end
  end
end
