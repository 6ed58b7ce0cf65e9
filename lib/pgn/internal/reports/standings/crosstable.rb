# frozen_string_literal: true

module PGN
  module Reports
    class Standings
      # Each player's results against each other.
      class Crosstable
        # The table grows with the square of this, and an event on a server may have millions.
        MOST_PLAYERS = 500
        SIGNS = { 1.0 => '1', 0.5 => '½', 0.0 => '0', nil => '*' }.freeze
        MOST_SIGNS = 6

        # @param results [Array<Float, nil>, nil] one cell
        # @return [String] each game's sign, or for a long match the points out of the finished games
        def self.text(results)
          return 'X' unless results
          return SIGNS.values_at(*results).join if results.size <= MOST_SIGNS

          "#{Sheets.number(results.compact.sum)}/#{results.compact.size}"
        end

        # @param players [Array<Event::Player>] in the order of the standings
        # @param type [String, nil] ChessBase's `EventType` tag
        def initialize(players, type)
          @players = players
          @type = type.to_s
        end

        # @param choice [Boolean, nil] the user's
        def wanted?(choice)
          return round_robin? if choice.nil?
          return choice if !choice || @players.size <= MOST_PLAYERS

          raise InvalidArgumentError, "an event has #{@players.size} players, and a crosstable takes #{MOST_PLAYERS}"
        end

        # @return [Array<Array>] for each two players, the first one's points in each game, in the order of the rounds
        def to_a
          @players.map do |player|
            cells = player.meetings.sort_by.with_index { |meeting, index| [meeting.round, index] }.group_by(&:opponent)
            @players.map do |other|
              cells.fetch(other.name, []).map { _1.half_points&.fdiv(2) } unless other.equal?(player)
            end
          end
        end

        private

        # A part of one is known by its having as many rounds as each player has opponents.
        def round_robin?
          return false if !@players.size.between?(3, MOST_PLAYERS) || @type.match?(/swiss|k\.o\./i)

          opponents = @players.size - 1
          met = @players.sum { |player| player.meetings.uniq(&:opponent).size }.fdiv(@players.size * opponents)
          met > 1 / 2r || @type.match?(/\Atourn/i) || (met >= 1 / 3r && last_round >= opponents)
        end

        def last_round = @players.flat_map(&:meetings).map(&:round).max
      end
    end
  end
end
