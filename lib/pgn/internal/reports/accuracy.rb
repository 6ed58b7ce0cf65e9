# frozen_string_literal: true

module PGN
  module Reports
    # Lichess's accuracy, from White's win% in each position of a game.
    class Accuracy
      WINDOW_LENGTHS = (2..8)
      WEIGHTS = (0.5..12)

      # @param drop [Float] the win% that a move lost
      def self.of_move(drop) = ((103.1668 * Math.exp(-0.043544 * drop)) - 2.1669).clamp(0.0, 100.0)

      # @param win_percents [Array<Float, nil>] at the start and after each ply, where known
      def initialize(win_percents)
        @win_percents = win_percents
        @window_length = ((win_percents.size - 1) / 10).clamp(WINDOW_LENGTHS)
      end

      # @param drops [Hash{Integer => Float}] the win% that a side lost at each of its plies
      # @return [Float, nil]
      def of_side(drops)
        return if drops.empty?

        accuracies = drops.values.map { |drop| Accuracy.of_move(drop) }
        weights = drops.keys.map { |ply| weight(ply) }
        weighted = accuracies.zip(weights).sum { |accuracy, weight| accuracy * weight } / weights.sum
        harmonic = accuracies.size / accuracies.sum { |accuracy| 1.0 / [accuracy, 1].max }
        (weighted + harmonic) / 2
      end

      private

      # A move counts for more where the game swings.
      def weight(ply)
        window = @win_percents[[ply + 1 - @window_length, 0].max, @window_length].compact
        mean = window.sum / window.size
        Math.sqrt(window.sum { |percent| (percent - mean)**2 } / window.size).clamp(WEIGHTS)
      end
    end
  end
end
