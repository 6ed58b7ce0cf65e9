# frozen_string_literal: true

module PGN
  class Bulk
    # Turns the native totals into what {PGN.stats} and {PGN.explore} give.
    module Report
      RESULTS = %w[1-0 1/2-1/2 0-1 *].freeze

      class << self
        def stats(results, plies, ratings, rankings, shortfall)
          players, openings, eco = rankings.map { |ranking| ranking.map { |name, games| { name:, games: } } }
          { games: results.sum, results: RESULTS.zip(results).to_h, plies: spread(plies), ratings: spread(ratings),
            players:, openings:, eco:, shortfall: }
        end

        def continuations(moves)
          rows = moves.map do |san, uci, results, rated_games, rating_sum, (eco, opening)|
            white_wins, draws, black_wins, = results
            { san:, uci:, games: results.sum, white_wins:, draws:, black_wins:,
              score: score(white_wins, draws, black_wins),
              average_rating: (((2 * rating_sum) + rated_games) / (2 * rated_games) if rated_games.positive?),
              eco:, opening: }
          end
          rows.sort_by { |row| [-row[:games], row[:san], row[:uci]] }
        end

        # @return [Float, nil] a side's share of the points in finished games
        def score(wins, draws, losses)
          finished = wins + draws + losses
          ((2 * wins) + draws).fdiv(2 * finished).round(4) if finished.positive?
        end

        private

        # @param histogram [Array<Array(Integer, Integer)>] values in rising order, each with its frequency
        def spread(histogram)
          count = histogram.sum(&:last)
          return { count:, min: nil, median: nil, mean: nil, max: nil } if count.zero?

          middle = [(count - 1) / 2, count / 2].map { |index| value_at(histogram, index) }
          mean = histogram.sum { |value, times| value * times }.fdiv(count).round(2)
          { count:, min: histogram.first.first, median: middle.sum / 2.0, mean:, max: histogram.last.first }
        end

        def value_at(histogram, index) = histogram.find { |_, times| (index -= times).negative? }.first
      end
    end
  end
end
