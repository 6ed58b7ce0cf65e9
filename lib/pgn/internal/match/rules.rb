# frozen_string_literal: true

module PGN
  class Match
    # The checked limits, clock and adjudication of a match. All but `limits` and `margin` may be `nil`.
    class Rules
      LIMITS = %i[depth nodes time].freeze
      DEFAULT_LIMITS = { time: 0.1 }.freeze

      # `limits` bound each search. `clock` is the base and increment, and `margin` how far it may be overdrawn,
      # in seconds. `resign` and `draw` are centipawns.
      attr_reader :limits, :clock, :margin, :resign, :draw, :max_moves

      def initialize(clock: nil, margin: 0, resign: nil, draw: nil, max_moves: nil, **limits)
        @clock = clock && base_and_increment(clock)
        @limits = search_limits(limits)
        @margin = seconds(margin, 'margin')
        @resign = resign && Arguments.at_least(1, resign, 'resign')
        @draw = draw && Arguments.at_least(0, draw, 'draw')
        @max_moves = max_moves && Arguments.at_least(1, max_moves, 'max_moves')
      end

      # @return [String, nil] the value of the `TimeControl` tag
      def time_control = clock&.map { |seconds| format('%.10g', seconds) }&.join('+')

      private

      def search_limits(limits)
        (limits.keys - LIMITS).each { |unknown| Arguments.refuse(unknown, 'an option of a match') }
        Engine.check_limits(limits)
        limits.compact.empty? && !clock ? DEFAULT_LIMITS : limits
      end

      def base_and_increment(clock)
        base, increment, *rest = clock
        times = [base, increment || 0].map { |time| seconds(time, 'clock') }
        Arguments.refuse(clock, 'a clock: seconds above 0, then an increment') if base.zero? || !rest.empty?
        Engine.check_limits({ clock: times.sum })
        times
      end

      def seconds(value, name)
        return value.to_f if value.is_a?(Numeric) && value.real? && value >= 0

        Arguments.refuse(value, "a number of seconds from 0, as #{name} must be")
      end
    end
  end
end
