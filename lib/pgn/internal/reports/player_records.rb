# frozen_string_literal: true

module PGN
  module Reports
    # What {PGN.stats} adds when a player is named.
    class PlayerRecords
      # @return [PlayerRecords, nil]
      def self.for(query) = Sides.new(query).then { |sides| new(sides) if sides.named? }

      # @param sides [Sides]
      def initialize(sides)
        @native = Native::PlayerRecords.new(sides.names.map { |color, name| [color && color == :white, name] })
      end

      # Takes the place of the plain survey of one input.
      def start(search, reader, threads) = @native.start(search, reader, threads)

      # Different people's games are never added up. Of several, the player is the one with just the name asked for.
      def to_h
        rows, more_matches = @native.players
        exact = rows.select { |_, is_exact| is_exact }
        chosen = [rows, exact].find(&:one?)&.first
        matches = rows.map { |name, _, total| { name:, **results(*total) } }.sort_by { [-_1[:games], _1[:name]] }
        { player: chosen && record(*chosen), matches:, more_matches: }
      end

      private

      def record(name, _exact, *colors, families)
        total, white, black = colors.map { |fields| results(*fields) }
        openings = families.map { |family, fields| { family:, **results(*fields) } }
        { name:, **total, white:, black:, openings: openings.sort_by { [_1[:score] || 2, -_1[:games], _1[:family]] } }
      end

      def results(wins, draws, losses, unfinished, rated_games, performance)
        { games: wins + draws + losses + unfinished, wins:, draws:, losses:, unfinished:,
          score: Bulk::Report.score(wins, draws, losses), rated_games:, performance: }
      end
    end
  end
end
