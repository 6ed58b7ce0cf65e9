# frozen_string_literal: true

module PGN
  class Engine
    # When a search ends. Each limit is `nil` unless given; with none, it runs until it is stopped.
    # @api private
    class Limits
      # Both players' seconds, the seconds that each move adds, and the moves until the next time control or `nil`.
      Clock = Struct.new(:white, :black, :increment, :moves_to_go, keyword_init: true)

      # Engines count milliseconds in 32 bits.
      MAX_SECONDS = 1_000_000

      class << self
        def count(value, name, max)
          return value if value.nil? || (value.is_a?(Integer) && value.between?(1, max))

          raise InvalidArgumentError, "#{name} must be a whole number from 1 to #{max}, not #{value.inspect}"
        end

        def seconds(value, name, zero: false)
          real = value.is_a?(Numeric) && value.real?
          return value.to_f if real && value <= MAX_SECONDS && (value.positive? || (zero && value.zero?))

          raise InvalidArgumentError,
                "#{name} must be seconds, #{zero ? 'from' : 'above'} 0 and up to #{MAX_SECONDS}, not #{value.inspect}"
        end
      end

      # `time` is in seconds, `mate` in moves, and `clock` is a {Clock}.
      attr_reader :depth, :time, :nodes, :mate, :clock

      def initialize(depth: nil, time: nil, nodes: nil, mate: nil, clock: nil, **unknown)
        refuse(unknown, 'limit', 'depth, time, nodes, mate and clock')
        @depth = Limits.count(depth, 'depth', 1000)
        @time = (Limits.seconds(time, 'time') unless time.nil?)
        @nodes = Limits.count(nodes, 'nodes', 2**62)
        @mate = Limits.count(mate, 'mate', 500)
        @clock = (read_clock(**(clock.is_a?(Hash) ? clock : { white: clock, black: clock })) unless clock.nil?)
      end

      def none? = !(depth || time || nodes || mate || clock)

      def only_mate? = !mate.nil? && !(depth || time || nodes || clock)

      def require_one
        raise InvalidArgumentError, 'a search needs a limit: depth:, time:, nodes:, mate: or clock:' if none?

        self
      end

      # @return [Float, nil] the most seconds that `player` may take
      def allowance(player) = [time, clock&.[](player)].compact.min

      private

      def read_clock(white: nil, black: nil, increment: 0, moves_to_go: nil, **unknown)
        refuse(unknown, 'part of a clock', 'white, black, increment and moves_to_go')
        Clock.new(white: Limits.seconds(white, "White's clock", zero: true),
                  black: Limits.seconds(black, "Black's clock", zero: true),
                  increment: Limits.seconds(increment, 'increment', zero: true),
                  moves_to_go: Limits.count(moves_to_go, 'moves_to_go', 10_000))
      end

      def refuse(unknown, kind, known)
        raise InvalidArgumentError, "#{unknown.keys.first.inspect} is no #{kind}: use #{known}" unless unknown.empty?
      end
    end
  end
end
