# frozen_string_literal: true

require_relative '../internal/match/likelihood'

module PGN
  class Match
    # A sequential probability ratio test of whether the first engine is `elo0` (H0) or `elo1` (H1) stronger. Immutable.
    #
    # It is the generalised test over pairs of games: the two games from one opening count as one result, of five kinds.
    class SPRT
      MODELS = %i[logistic normalized].freeze
      # The greatest difference that can be tested, on each scale.
      LIMITS = { logistic: 1000, normalized: 200 }.freeze
      SETTINGS = %i[elo0 elo1 alpha beta model].freeze
      private_constant :LIMITS, :SETTINGS

      # @return [Float] the Elo difference under each hypothesis
      attr_reader :elo0, :elo1
      # @return [Float] the chance of accepting H1 when H0 is true, and the reverse
      attr_reader :alpha, :beta
      # @return [:logistic, :normalized] the scale of {#elo0} and {#elo1}
      attr_reader :model
      # @return [Array<Integer>] how many pairs gave the first engine 0, 0.5, 1, 1.5 and 2 points
      attr_reader :pairs
      # @return [Float] the log-likelihood ratio, which is positive when the pairs favour H1
      attr_reader :llr

      # @api private
      # @param given [Array, Hash] the two Elo differences, or the keywords of {#initialize} but `pairs:`
      def self.from(given)
        settings = given.is_a?(Array) && given.size == 2 ? { elo0: given.first, elo1: given.last } : given
        valid = settings.is_a?(Hash) && (settings.keys - SETTINGS).empty? && (%i[elo0 elo1] - settings.keys).empty?
        valid or Arguments.refuse(given, 'an sprt: [elo0, elo1], or a Hash of those and alpha, beta and model')
        new(**settings)
      end

      def initialize(elo0:, elo1:, alpha: 0.05, beta: 0.05, model: :logistic, pairs: [0, 0, 0, 0, 0])
        @model = MODELS.find { |name| name.name == model.to_s } || Arguments.refuse(model, ':logistic or :normalized')
        @elo0, @elo1 = hypotheses(elo0, elo1)
        @alpha = risk(alpha, 'alpha')
        @beta = risk(beta, 'beta')
        @pairs = counts(pairs)
        @llr = @pairs.sum.zero? ? 0.0 : Likelihood.new(@pairs).ratio(@model, @elo0, @elo1)
        freeze
      end

      # @return [Array(Float, Float)] the {#llr} at which H0 is accepted, and that at which H1 is
      def bounds = [Math.log(beta / (1 - alpha)), Math.log((1 - beta) / alpha)]

      # @return [:h0, :h1, nil] the hypothesis that is accepted, if either is
      def verdict
        lower, upper = bounds
        (:h0 if llr <= lower) || (:h1 if llr >= upper)
      end

      # @param points [Numeric] the first engine's from one more pair: 0, 0.5, 1, 1.5 or 2
      # @return [SPRT] a test that counts it too
      def add(points)
        kind = [0, 0.5, 1, 1.5, 2].index(points) or Arguments.refuse(points, 'the points of a pair')
        self.class.new(elo0:, elo1:, alpha:, beta:, model:, pairs: pairs.dup.tap { |counts| counts[kind] += 1 })
      end

      # @api private
      def progress = format('LLR %<llr>.2f (%<lower>.2f, %<upper>.2f)', llr:, lower: bounds.first, upper: bounds.last)

      def to_s
        scale = model == :normalized ? 'normalized Elo' : 'Elo'
        outcome = verdict ? "#{verdict.upcase} accepted" : 'no verdict'
        "Pairs with 0, 0.5, 1, 1.5 and 2 points: #{pairs.join(', ')}\n" \
          "SPRT of #{scale} [#{[elo0, elo1].map { |elo| format('%g', elo) }.join(', ')}]: #{progress}, #{outcome}"
      end

      def inspect = "#<#{self.class} #{progress}>"

      private

      def real?(number) = number.is_a?(Numeric) && number.real? && number.finite?

      def hypotheses(*elos)
        limit = LIMITS[model]
        return elos.map(&:to_f) if elos.all? { |elo| real?(elo) && elo.abs <= limit } && elos.first < elos.last

        Arguments.refuse(elos, "the bounds of an sprt: two numbers from #{-limit} to #{limit}, the lower first")
      end

      def risk(chance, name)
        return chance.to_f if real?(chance) && chance.positive? && chance < 0.5

        Arguments.refuse(chance, "a chance above 0 and below 0.5, as the sprt's #{name} must be")
      end

      def counts(pairs)
        valid = pairs.is_a?(Array) && pairs.size == 5 && pairs.all? { |count| count.is_a?(Integer) && count >= 0 }
        valid ? pairs.dup.freeze : Arguments.refuse(pairs, 'five counts of pairs')
      end
    end
  end
end
