# frozen_string_literal: true

module PGN
  class Engine
    # When a search ends. Each limit is `nil` unless given; with none, it runs until it is stopped.
    # @api private
    class Limits
      # Both players' seconds, the seconds that their moves add, and the moves until the next time control or `nil`.
      Clock = Struct.new(:white, :black, :white_inc, :black_inc, :moves_to_go, keyword_init: true) do
        def increment(player) = player == :white ? white_inc : black_inc
      end

      # Engines count milliseconds in 32 bits.
      MAX_SECONDS = 1_000_000
      # Lag can take a server's clock below zero before the flag is called. More than this is a mistake.
      OVERDRAFT = 10
      # The share of its clock that a move takes, where we decide.
      CLOCK_SHARE = 1 / 30.0
      # The least share of the time that it counted on which lets an engine keep what it has pondered.
      PONDER_SHARE = 0.75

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

      # @return [Float, nil] the seconds that `player` should take, where the engine cannot be left to decide
      def budget(player)
        share = clock && [(clock[player] * CLOCK_SHARE) + (clock.increment(player) / 2), clock[player] / 2].min
        [time, share].compact.min
      end

      # @return [Limits] with that budget in place of the clock
      def off_clock(player) = clock ? Limits.new(depth:, nodes:, mate:, time: [budget(player), 0.001].max) : self

      # @return [Limits] those of `player`'s next move, if this one takes `seconds`
      def after_move(player, seconds)
        return self unless clock

        left = (clock[player] - seconds + clock.increment(player)).clamp(0, MAX_SECONDS)
        moves_to_go = clock.moves_to_go&.pred&.nonzero?
        Limits.new(depth:, time:, nodes:, mate:, clock: clock.to_h.merge(player => left, moves_to_go:))
      end

      # Whether they differ in nothing but what the clocks show.
      def like?(other)
        %i[depth time nodes mate].all? { |limit| public_send(limit) == other.public_send(limit) } &&
          clock.nil? == other.clock.nil?
      end

      # Whether a search that `player` began under the limits `expected` keeps to these.
      def met_by?(expected, player)
        like?(expected) && (clock.nil? || clock[player] >= PONDER_SHARE * expected.clock[player])
      end

      private

      def read_clock(white: nil, black: nil, increment: 0, white_inc: nil, black_inc: nil, moves_to_go: nil, **unknown)
        refuse(unknown, 'part of a clock', 'white, black, increment, white_inc, black_inc and moves_to_go')
        increment = Limits.seconds(increment, 'increment', zero: true)
        Clock.new(white: remaining(white, "White's clock"), black: remaining(black, "Black's clock"),
                  white_inc: Limits.seconds(white_inc || increment, 'white_inc', zero: true),
                  black_inc: Limits.seconds(black_inc || increment, 'black_inc', zero: true),
                  moves_to_go: Limits.count(moves_to_go, 'moves_to_go', 10_000))
      end

      def remaining(value, name)
        overdrawn = value.is_a?(Numeric) && value.real? && (-OVERDRAFT..0).cover?(value)
        Limits.seconds(overdrawn ? 0 : value, name, zero: true)
      end

      def refuse(unknown, kind, known)
        raise InvalidArgumentError, "#{unknown.keys.first.inspect} is no #{kind}: use #{known}" unless unknown.empty?
      end
    end
  end
end
