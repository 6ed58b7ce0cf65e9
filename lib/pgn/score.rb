# frozen_string_literal: true

module PGN
  # An evaluation, in centipawns or in moves to mate, as one player sees it. Immutable.
  #
  #     score = PGN::Score.new(cp: 35, player: :black)
  #     score.white.cp # => -35
  class Score
    include Comparable
    include JSONForm

    # The slope that Lichess fitted to the results of rated games.
    WIN_SLOPE = 0.00368208
    private_constant :WIN_SLOPE

    # @return [Integer, nil] centipawns, unless this is a mate
    attr_reader :cp
    # @return [Integer, nil] moves to mate, negative when being mated, and 0 when the mate is on the board
    attr_reader :mate
    # @return [Symbol] whose view this is, `:white` or `:black`
    attr_reader :player
    # @return [Integer, nil] the depth of the search, if known. Comparisons ignore it.
    attr_reader :depth

    # Takes either `cp` or `mate`. As in UCI, `mate: 0` says that `player` has been mated.
    def initialize(cp: nil, mate: nil, player: :white, depth: nil)
      raise InvalidArgumentError, 'a score needs either cp: or mate:' if cp.nil? == mate.nil?

      @cp = whole(cp, 'cp')
      @mate = whole(mate, 'mate')
      @depth = whole(depth, 'depth')
      raise InvalidArgumentError, "depth must not be negative, but is #{depth}" if depth&.negative?

      @player = Arguments.player(player)
      # Kept apart from the sign of `mate`, because 0 has none.
      @mating = mate ? mate.positive? : false
      freeze
    end

    def mate? = !@mate.nil?

    # The same score as White sees it.
    def white = pov(:white)

    # The same score as Black sees it.
    def black = pov(:black)

    # The same score as `color` sees it.
    def pov(color) = Arguments.player(color) == player ? self : dup.turn_round.freeze

    # The opposite fortune for the same player. For the same fortune as the other sees it, use {#pov}.
    # @return [Score]
    def -@ = dup.negate.freeze

    # For `case score in { mate: 1.. }`. One of `cp` and `mate` is nil.
    # @return [Hash{Symbol => Object}]
    def deconstruct_keys(_keys) = { cp:, mate:, player:, depth: }

    # A mate on the board is given as the mated player sees it, because 0 has no sign.
    # @return [Hash{String => Integer, String, nil}] the keywords of {#initialize}
    def as_json(_options = nil)
      return dup.turn_round.as_json if @mating && mate.zero?

      { 'cp' => cp, 'mate' => mate, 'player' => player.name, 'depth' => depth }
    end

    # A number for any score: mate in `n` is `mate - n`, and being mated is its negative.
    def to_cp(mate: 10_000)
      raise WrongTypeError, "mate must be a number, not #{mate.class}" unless mate.is_a?(Numeric)

      cp || ((@mating ? mate : -mate) - @mate)
    end

    # @return [Float] the share of the point that `player` can expect, from 0 to 1
    def win_chance
      return @mating ? 1.0 : 0.0 if mate?

      1 / (1 + Math.exp(-WIN_SLOPE * cp.clamp(-100_000, 100_000)))
    end

    # Better for `player` is greater.
    # @raise [ArgumentError] if the scores are seen by different players
    def <=>(other)
      return unless other.is_a?(Score)
      return rank <=> other.rank if player == other.player

      raise InvalidArgumentError, "cannot compare #{player}'s score with #{other.player}'s: use white, black or pov"
    end

    def ==(other) = other.is_a?(Score) && player == other.player && rank == other.rank
    alias eql? ==

    def hash = [player, rank].hash

    # Pawns or moves to mate, such as `"+0.35"` and `"#-3"`.
    def to_s
      return "##{'-' unless @mating}#{mate.abs}" if mate?

      pawns, hundredths = cp.abs.divmod(100)
      "#{['', '+', '-'][cp <=> 0]}#{pawns}.#{hundredths.to_s.rjust(2, '0')}"
    end

    def inspect = "#<PGN::Score #{self} for #{player}>"

    protected

    # A quick mate beats a slow one, and a slow loss beats a quick one.
    def rank
      if mate?
        [@mating ? 1 : -1, -mate]
      else
        [0, cp]
      end
    end

    def turn_round
      @player = player == :white ? :black : :white
      negate
    end

    def negate
      @cp &&= -@cp
      @mate &&= -@mate
      @mating = mate? && !@mating
      self
    end

    private

    def whole(number, meaning)
      return number if number.nil? || number.is_a?(Integer)

      raise WrongTypeError, "#{meaning} must be an Integer, not #{number.class}"
    end
  end
end
