# frozen_string_literal: true

module PGN
  module CLI
    module Engines
      # The score of a match from the first engine's side, and the difference in strength that it suggests.
      class Tally
        # Standard errors in half of a 95% interval.
        Z_95 = 1.959964

        def initialize(names)
          @names = names
          @points = []
          @forfeits = Hash.new(0)
        end

        # @param points [Numeric] the first engine's: 1, 0.5 or 0
        # @param forfeit [Array(String, String), nil] who broke off the game, and how
        def add(points, forfeit = nil)
          @points << points.to_f
          @forfeits[forfeit] += 1 if forfeit
        end

        def record = "+#{@points.count(1)} =#{@points.count(0.5)} -#{@points.count(0)}"

        def to_s
          ["#{@names.join(' vs ')}: #{record}, #{format('%g', @points.sum)}/#{@points.size} " \
           "(#{format('%.1f', share * 100)}%)",
           "Elo difference: #{difference}",
           *@forfeits.map { |(name, fault), count| "#{name} #{fault} in #{count} #{count == 1 ? 'game' : 'games'}" }]
            .join("\n")
        end

        private

        def share = @points.sum / @points.size

        def difference
          return "#{share.zero? ? '-' : '+'}inf (one engine won every game)" unless share.between?(1e-9, 1 - 1e-9)
          return '+0 (every game was drawn, which gives no error)' if @points.all?(0.5)

          error = (elo(share + margin) - elo(share - margin)) / 2
          "#{format('%+d', elo(share).round)} +/- #{error.finite? ? error.round : 'inf'} (95%)"
        end

        def margin = share.then { |mean| Z_95 * Math.sqrt(@points.sum { |points| (points - mean)**2 }) / @points.size }

        def elo(share) = share.clamp(0.0, 1.0).then { |clamped| 400 * Math.log10(clamped / (1 - clamped)) }
      end
    end
  end
end
