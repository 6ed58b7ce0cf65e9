# frozen_string_literal: true

module PGN
  module Reports
    class Standings
      # One event's players, and their results against each other.
      class Event
        HALF_POINTS = { '1-0' => [2, 0].freeze, '1/2-1/2' => [1, 1].freeze, '0-1' => [0, 2].freeze }.freeze
        # What pairing programs write in place of an opponent, once it is folded. A dash folds to nothing.
        BYE = /\A(?:(?:(?:full|half|zero) point )?bye|spielfrei|)\z/
        ORDER = %i[points sonneborn_berger buchholz].freeze

        # A game as one of its players saw it. `half_points` is `nil` if it is unfinished.
        Meeting = Struct.new(:opponent, :half_points, :opponent_rating, :round)
        Player = Struct.new(:name, :rating, :half_points, :meetings)

        # @param pairings [Array<Pairing>]
        # @param other_editions [Integer] how many more games have this name
        def initialize(name, pairings, other_editions:)
          @name = name
          @players = Hash.new { |players, player| players[player] = Player.new(player, nil, 0, []) }
          @left_out = { other_editions:, unfinished: 0, byes: 0, unnamed: 0 }
          @games = @repeats = 0
          @seats = {}
          @dates = @type = nil
          pairings.each { add(_1) }
        end

        def to_h(crosstable:)
          rows = ranked(@players.values.map { |player| row(player) })
          table = Crosstable.new(@players.values_at(*rows.map { _1[:name] }), @type)
          { event: @name, games: @games, dates: @dates, players: rows,
            crosstable: (table.to_a if table.wanted?(crosstable)), repeats: @repeats,
            left_out: { **@left_out, unrated: rows.count { _1[:rating].nil? } } }
        end

        private

        def add(pairing)
          names = pairing.names
          return @left_out[:unnamed] += 1 if names.include?(Labels::UNKNOWN) || names.uniq.one?

          earned = HALF_POINTS.fetch(pairing.result, [])
          present = [0, 1].reject { |side| BYE.match?(Native::Reports.phrase(names[side])) }
          present.each { |side| credit(names[side], pairing.ratings[side], earned[side]) }
          present.size == 2 ? pair(pairing, earned) : @left_out[:byes] += 1
        end

        def credit(name, rating, half_points)
          @players[name].rating ||= rating
          @players[name].half_points += half_points || 0
        end

        def pair(pairing, earned)
          names, ratings, _, date, round, type = pairing.to_a
          earned.empty? ? @left_out[:unfinished] += 1 : @games += 1
          @type ||= type
          @dates = [*@dates, date].minmax if date
          take_seats(names, round) if earned.any? && round.to_i.positive?
          [[0, 1], [1, 0]].each do |own, other|
            @players[names[own]].meetings << Meeting.new(names[other], earned[own], ratings[other], round.to_i)
          end
        end

        # A round may have a game with each color, but a second with the same one is suspect.
        def take_seats(names, round)
          seats = names.each_with_index.map { |name, side| [round, name, side] }
          @repeats += 1 if seats.any? { @seats.key?(_1) }
          seats.each { @seats[_1] = true }
        end

        def row(player)
          played = player.meetings.select(&:half_points)
          { name: player.name, rating: player.rating, points: player.half_points / 2.0, games: played.size,
            sonneborn_berger: played.sum { _1.half_points * @players[_1.opponent].half_points } / 4.0,
            buchholz: played.sum { @players[_1.opponent].half_points } / 2.0, performance: performance(played) }
        end

        # A rating that one game leaves out is often in another.
        def performance(played)
          games = played.map { |game| [game.half_points, game.opponent_rating || @players[game.opponent].rating] }
          Native::Reports.performance(games)
        end

        # Those whom no tie-break parts share a rank.
        def ranked(rows)
          sorted = rows.sort_by { |row| [*row.values_at(*ORDER).map(&:-@), row[:name]] }
          sorted.chunk { |row| row.values_at(*ORDER) }.each_with_object([]) do |(_, equals), done|
            done.concat(equals.map { |row| { rank: done.size + 1, **row } })
          end
        end
      end
    end
  end
end
