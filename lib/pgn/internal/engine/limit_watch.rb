# frozen_string_literal: true

require_relative 'stall_watch'

module PGN
  class Engine
    # Holds an outside engine to the limits of one search, whether or not it heeds them itself.
    #
    # The lines that come after a depth or a node count is passed are dropped, so that the answer does not depend on
    # how soon the engine hears that it must stop.
    # @api private
    class LimitWatch
      # An engine that keeps to a limit on nodes may still pass it by this many, since it looks only now and then.
      NODE_SLACK = 1024
      # Some engines begin at a depth as great as this.
      FIRST_DEPTH = 3

      # @param depth [Integer, nil] the greatest depth, which a limit on mates may imply
      # @param seconds [Float, nil] the time from now until the move is due
      # @param patience [Float] the seconds in which the engine must show something that a limit can be measured by
      # @param timeout [Float] the least silence that can be a stall
      def initialize(request, depth:, seconds:, patience:, timeout:)
        @request = request
        @limits = request.limits
        @depth = depth
        @due = seconds && (now + seconds)
        @measure_by = (now + patience unless seconds || @limits.none?)
        @stall = (StallWatch.new(timeout, depth:, nodes: @limits.nodes) if @measure_by)
        @reached = @passed = @overran = @has_line = false
        @current_depth = 0
      end

      # Passes a line on to the request, if it is within the limits.
      def report(fields)
        @measure_by = nil if (@depth && fields[:depth]) || (@limits.nodes && fields[:nodes]&.positive?)
        @current_depth = fields[:depth] || @current_depth # It may come on a line of its own.
        return drop(fields) if beyond?(fields)

        @request.report(**fields)
        @stall&.report(fields)
        note(fields)
      end

      # Whether the engine should stop now.
      def enough? = @reached || @request.stopped? || seconds_left&.zero? || @stall&.stalled? || false

      # Whether the engine has gone on past a limit, so that its own move is no longer the answer.
      def overran? = @overran

      def seconds_left = @due && [@due - now, 0.0].max

      # @raise [EngineError] if nothing would ever end the search
      def check_measured(engine_name)
        return if @measure_by.nil? || now < @measure_by || enough?

        missing = [('depth' if @depth), ('node count' if @limits.nodes)].compact.join(' or ')
        raise EngineError, "#{engine_name} has neither moved nor reported its #{missing}, so that limit cannot be " \
                           'enforced: give a limit on time, or a longer timeout'
      end

      private

      def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

      def best_line?(fields) = fields[:pv]&.any? && fields.fetch(:multipv, 1) == 1

      def beyond?(fields)
        @has_line && (@overran || (@passed && best_line?(fields)) || (@depth && @current_depth > @depth))
      end

      def drop(fields)
        @reached = true
        @overran = true if best_line?(fields)
      end

      def note(fields)
        await_first_line(fields) unless @has_line
        note_nodes(fields[:nodes]) if @limits.nodes && fields[:nodes]
        @reached = true if wanted_mate?(fields)
      end

      def await_first_line(fields)
        @has_line = fields[:pv]&.any? || fields[:cp] || fields[:mate]
        return unless @depth

        @depth = [@depth, @current_depth].max if @has_line
        @reached = true if @current_depth > [@depth, FIRST_DEPTH].max
      end

      def wanted_mate?(fields) = @limits.mate && fields[:mate]&.between?(1, @limits.mate) && fields[:bound] != :upper

      def note_nodes(nodes)
        @reached = true if nodes >= @limits.nodes
        @passed = true if nodes > @limits.nodes + NODE_SLACK
      end
    end
    private_constant :LimitWatch
  end
end
