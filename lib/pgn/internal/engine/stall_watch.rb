# frozen_string_literal: true

module PGN
  class Engine
    # Notices an engine that has nothing more to say, and waits for a stop instead of moving.
    #
    # Silence alone proves nothing, since one depth can take any time. It counts only once the engine has reached its
    # depth or a mate, or has had far more time than its nodes need at the speed that it reported.
    # @api private
    class StallWatch
      # A stall is longer than the timeout, and this many times longer than the search should take.
      RATIO = 20

      # @param depth [Integer, nil]
      # @param nodes [Integer, nil]
      def initialize(timeout, depth:, nodes:)
        @timeout = timeout
        @wanted_depth = depth
        @wanted_nodes = nodes
        @began = now
        @depth = @nodes = 0
        @share = nil
        @due = nil
      end

      # Takes the keywords of {Request#report}.
      def report(fields)
        depth = [@depth, *fields[:depth]].max
        nodes = [@nodes, *fields[:nodes]].max
        finished = final?(fields, depth)
        return unless depth > @depth || nodes > @nodes || (finished && @share != 1)

        @depth = depth
        @nodes = nodes
        @share = finished ? 1 : share_of_nodes
        @due = @share && (now + [@timeout, RATIO * (now - @began) / @share].max)
      end

      def stalled? = !@due.nil? && now > @due

      private

      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

      def final?(fields, depth)
        return false if fields[:bound] || !(fields[:cp] || fields[:mate])

        [*@wanted_depth, *fields[:mate]&.then { |mate| (2 * mate.abs) - 1 }].any? { |plies| depth >= plies }
      end

      def share_of_nodes = (@nodes.fdiv(@wanted_nodes) if @wanted_nodes && @nodes.positive?)
    end
    private_constant :StallWatch
  end
end
