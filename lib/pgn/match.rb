# frozen_string_literal: true

require_relative 'match/sprt'
require_relative 'internal/match/openings'
require_relative 'internal/match/referee'
require_relative 'internal/match/rules'
require_relative 'internal/match/runner'

module PGN
  # What {PGN.match} gives: the score from the first engine's side, and the difference in strength that it suggests.
  class Match
    # How many games are played, unless `games:` or `sprt:` is given.
    DEFAULT_GAMES = 10
    # Standard errors in half of a 95% interval.
    HALF_INTERVAL = 1.959964
    private_constant :HALF_INTERVAL, :Openings, :Referee, :Rules, :Runner

    # @return [Array(String, String)] the two engines, as the games name them
    attr_reader :names
    # @return [Array<Game>] in order, unless a block took them
    attr_reader :games
    # @return [Array<String>] why each game ended, such as `Checkmate` or `White ran out of time`
    attr_reader :reasons
    # @return [Hash{Array(String, String) => Integer}] how often an engine broke off a game, by its name and its fault
    attr_reader :forfeits
    # @return [SPRT, nil] the sequential test, with the pairs of games so far
    attr_reader :sprt

    # @api private
    def self.play(engines, **options, &) = Runner.new(engines, **options).run(&)

    # @api private
    def initialize(names, sprt = nil)
      @sprt = sprt
      @repeated_pairs = 0
      @names = names
      @games = []
      @reasons = []
      @points = []
      @forfeits = {}
    end

    # @api private
    # @param points [Numeric] the first engine's: 1, 0.5 or 0
    def add(points, reason, forfeit = nil)
      @points << points.to_f
      reasons << reason
      forfeits[forfeit] = forfeits.fetch(forfeit, 0) + 1 if forfeit
    end

    # @api private
    # Enters the last two games in the test.
    # @param repeated [Boolean] whether an earlier pair had the same moves
    def add_pair(repeated: false)
      @sprt = sprt.add(@points.last(2).sum)
      @repeated_pairs += 1 if repeated
    end

    def wins = @points.count(1)

    def draws = @points.count(0.5)

    def losses = @points.count(0)

    # @return [Integer] how many games have been played
    def size = @points.size

    # @return [Float] 1 for each win, and a half for each draw
    def points = @points.sum(0.0)

    # @return [String] such as `+4 =3 -3`
    def record = "+#{wins} =#{draws} -#{losses}"

    # @return [Float] how much stronger the first engine seems: infinite if one of them won every game
    def elo = elo_at(share)

    # @return [Float, nil] half of a 95% interval around {#elo}, or `nil` if every game gave the same points
    def elo_error = ((elo_at(share + margin) - elo_at(share - margin)) / 2 unless @points.uniq.one?)

    def to_s
      ["#{names.join(' vs ')}: #{record}, #{format('%.10g', points)}/#{size} (#{format('%.1f', share * 100)}%)",
       "Elo difference: #{difference}", *sprt&.to_s, *repetition_warning,
       *forfeits.map { |(name, fault), count| "#{name} #{fault} in #{count} #{count == 1 ? 'game' : 'games'}" }]
        .join("\n")
    end

    def inspect = "#<#{self.class} #{names.join(' vs ')}: #{record}>"

    private

    def share = points / size

    def repetition_warning
      return if @repeated_pairs.zero?

      "Warning: #{@repeated_pairs} of the pairs repeated an earlier one move for move, so the test overstates its " \
        'evidence. Give it more openings.'
    end

    def difference
      return "#{elo.negative? ? '-' : '+'}inf (one engine won every game)" if elo.infinite?
      return '+0 (every game was drawn, which gives no error)' unless elo_error

      "#{format('%+d', elo.round)} +/- #{elo_error.finite? ? elo_error.round : 'inf'} (95%)"
    end

    def margin = share.then { |mean| HALF_INTERVAL * Math.sqrt(@points.sum { |points| (points - mean)**2 }) / size }

    def elo_at(share) = share.clamp(0.0, 1.0).then { |clamped| 400 * Math.log10(clamped / (1 - clamped)) }
  end
end
