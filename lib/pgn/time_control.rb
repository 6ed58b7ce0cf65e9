# frozen_string_literal: true

module PGN
  # The value of a `TimeControl` tag: its periods, in the order of play. The last repeats as often as it is needed.
  class TimeControl
    include JSONForm

    # `seconds` for so many `moves`, or with `nil` for the rest of the game. Each move adds the `increment`.
    Period = Struct.new(:moves, :seconds, :increment, :sandclock, keyword_init: true) do
      include JSONForm

      # @return [Hash{String => Object}] its members
      def as_json(_options = nil) = to_h.transform_keys(&:name)
    end

    class << self
      # @param text [String] such as `180+2`, `40/7200:3600`, `*60` or `-`
      # @return [TimeControl, nil] `nil` for `?` or nothing, which say that it is not known
      # @raise [ArgumentError] for any other form
      def parse(text)
        text = Text.utf8(text).strip
        return if ['', '?'].include?(text)

        periods = Native::TimeControl.periods(text) || Arguments.refuse(text, 'a time control, such as "180+2"')
        new(text, periods.map { |fields| period(*fields) })
      end

      private :new

      private

      def period(moves, seconds, increment, sandclock)
        Period.new(moves:, seconds: number(seconds), increment: number(increment), sandclock:).freeze
      end

      def number(float) = (float % 1).zero? ? float.to_i : float
    end

    # @return [Array<Period>] none in a game without clocks
    attr_reader :periods

    # @api private
    def initialize(text, periods)
      @text = -text
      @periods = periods.freeze
      freeze
    end

    # @return [Numeric, nil] what each clock shows at the start
    def seconds = periods.first&.seconds

    # @return [Numeric, nil] the seconds that a move adds in the first period
    def increment = periods.first&.increment

    # @return [Integer, nil] the moves of the first period, unless it is the whole game
    def moves = periods.first&.moves

    # What `--speed` goes by: the first period's seconds and 40 of its increments.
    # @return [Symbol] `:ultrabullet`, `:bullet`, `:blitz`, `:rapid`, `:classical` or `:correspondence`
    def speed = Native::TimeControl.speed(@text).to_sym

    # Whether the game was played without clocks.
    def unlimited? = periods.empty?

    # Whether the time that one player uses goes to the other.
    def sandclock? = periods.any?(&:sandclock)

    # @return [Hash{Symbol => Object}] `seconds`, `increment` and `moves`, and all the `periods` as hashes
    def to_h = { seconds:, increment:, moves:, periods: periods.map(&:to_h) }

    # For `case game.time_control in { seconds: ..180 }`.
    def deconstruct_keys(_keys) = { seconds:, increment:, moves:, periods:, unlimited: unlimited? }

    # @return [String] as it was written
    def to_s = @text

    # @return [String] the text, which {.parse} reads
    def as_json(_options = nil) = to_s.dup

    # Goes by the periods, so `300` equals `300+0`.
    def ==(other) = other.is_a?(TimeControl) && periods == other.periods
    alias eql? ==

    def hash = periods.hash

    def inspect = "#<#{self.class} #{self}>"
  end
end
