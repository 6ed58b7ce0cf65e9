# frozen_string_literal: true

module PGN
  class Match
    # How likely some counts of game pairs are, given an Elo difference.
    #
    # A difference does not fix the chances of the five results. So each hypothesis gets the chances that agree with it
    # and fit the counts best. This is Michel Van den Bergh's method, which Fishtest uses.
    class Likelihood
      # The share of the points that each kind of pair gives.
      SCORES = [0.0, 0.25, 0.5, 0.75, 1.0].freeze
      # What a result that has not occurred counts as, so that a hypothesis can still give it a chance.
      UNSEEN = 0.001
      # A normalized Elo of this much is a lead of one standard deviation of a pair's score.
      NORMALIZED_ELO_PER_DEVIATION = 800 / Math.log(10) / Math.sqrt(2)
      BISECTIONS = 64
      MAX_REFITS = 100
      TOLERANCE = 1e-12

      def initialize(pairs)
        @counts = pairs.map { |count| count.zero? ? UNSEEN : count.to_f }
        @shares = @counts.map { |count| count / @counts.sum }
      end

      # @return [Float] the log of how much likelier the counts are at `elo1` than at `elo0`
      def ratio(model, elo0, elo1)
        null, alternative = [elo0, elo1].map { |elo| model == :logistic ? fit_logistic(elo) : fit_normalized(elo) }
        @counts.zip(null, alternative).sum { |count, chance0, chance1| count * Math.log(chance1 / chance0) }
      end

      private

      def fit_logistic(elo)
        expected = 1 / (1 + (10**(-elo / 400)))
        fit(SCORES.map { |score| score - expected })
      end

      # The lead is fixed in standard deviations, which depend on the chances. So the fit is repeated until it settles.
      def fit_normalized(elo)
        lead = elo / NORMALIZED_ELO_PER_DEVIATION
        MAX_REFITS.times.reduce(SCORES.map { 0.2 }) do |chances, _|
          better = fit(normalized_offsets(chances, lead))
          break better if better.zip(chances).all? { |new, old| (new - old).abs < TOLERANCE }

          better
        end
      end

      # The condition `mean - 0.5 = lead * deviation`, made linear around these chances.
      def normalized_offsets(chances, lead)
        mean = SCORES.zip(chances).sum { |score, chance| score * chance }
        variance = SCORES.zip(chances).sum { |score, chance| ((score - mean)**2) * chance }
        SCORES.map { |score| score - 0.5 - (lead * (variance + ((score - mean)**2)) / (2 * Math.sqrt(variance))) }
      end

      # The likeliest chances under which the offsets average 0. Their Lagrange multiplier is found by bisection.
      def fit(offsets)
        low = -1 / offsets.max
        high = -1 / offsets.min
        BISECTIONS.times do
          middle = (low + high) / 2
          average = chances_at(middle, offsets).zip(offsets).sum { |chance, offset| chance * offset }
          average.positive? ? low = middle : high = middle
        end
        chances_at((low + high) / 2, offsets)
      end

      def chances_at(multiplier, offsets)
        @shares.zip(offsets).map { |share, offset| share / (1 + (multiplier * offset)) }
      end
    end
    private_constant :Likelihood
  end
end
