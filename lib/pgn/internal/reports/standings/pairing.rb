# frozen_string_literal: true

module PGN
  module Reports
    class Standings
      # What the standings need of a game. `names` and `ratings` are White's and Black's, and `date` may be `nil`.
      Pairing = Struct.new(:names, :ratings, :result, :date, :round, :type) do
        def self.of(game)
          names = Sides::COLORS.map { |color| -Labels.player(game, color) }
          ratings = %w[WhiteElo BlackElo].map { |tag| Native::Reports.rating(Labels.tag(game, tag)) }
          date = Labels.tag(game, 'Date')[/\A(?!0000)\d{4}\.[\d?]{2}\.[\d?]{2}\z/]
          new(names, ratings, game.result, date && -date, -Labels.tag(game, 'Round'),
              Game.setup_tag(game.tags, 'EventType'))
        end
      end
    end
  end
end
