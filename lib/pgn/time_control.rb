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

    NUMBER = /\d{1,12}(?:\.\d{1,9})?/
    CLOCK = %r{\A(?:(?<moves>[1-9]\d{0,8})/)?(?<seconds>#{NUMBER})(?:\+(?<increment>#{NUMBER}))?\z}
    SANDCLOCK = /\A\*(?<seconds>#{NUMBER})\z/
    PER_MOVE = %r{\A(?:(?<seconds>#{NUMBER})/move|(?<days>\d{1,9})days?permove)\z}i
    # `1:30:00`, `90:00+30` and `40/2:30` are times as a clock shows them. Their units are not known.
    CLOCK_FACE = %r{:0\d|(?:\A|[:/])\d{1,2}:[0-5]\d(?![\d/])|\A[^/:]*:\d\d?(?![\d/])}
    private_constant :NUMBER, :CLOCK, :SANDCLOCK, :PER_MOVE, :CLOCK_FACE

    class << self
      # @param text [String] such as `180+2`, `40/7200:3600`, `*60` or `-`
      # @return [TimeControl, nil] `nil` for `?` or nothing, which say that it is not known
      # @raise [ArgumentError] for any other form
      def parse(text)
        text = Text.utf8(text).strip
        return if ['', '?'].include?(text)

        fields = text == '-' ? [] : text.split(':', -1)
        periods = fields.map { |field| period(field) }
        return new(text, periods) if periods.all? && !CLOCK_FACE.match?(text.gsub(/\s/, ''))

        Arguments.refuse(text, 'a time control, such as "180+2"')
      end

      private :new

      private

      def period(field)
        return if field.match?(/\d\s+\d/)

        field = field.gsub(/\s/, '')
        if (found = CLOCK.match(field))
          period_of(found[:moves]&.to_i, number(found[:seconds]), increment: number(found[:increment] || '0'))
        elsif (found = SANDCLOCK.match(field))
          period_of(nil, number(found[:seconds]), sandclock: true)
        elsif (found = PER_MOVE.match(field))
          period_of(1, found[:days] ? found[:days].to_i * 86_400 : number(found[:seconds]))
        end
      end

      def period_of(moves, seconds, increment: 0, sandclock: false)
        Period.new(moves:, seconds:, increment:, sandclock:).freeze
      end

      def number(text) = text.match?(/\.\d*[1-9]/) ? text.to_f : text.to_i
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
