# frozen_string_literal: true

module PGN
  module Reports
    class Standings
      # One event's players, and their results against each other.
      class Event
        HALF_POINTS = { '1-0' => [2, 0].freeze, '1/2-1/2' => [1, 1].freeze, '0-1' => [0, 2].freeze }.freeze
        # What pairing programs write in place of an opponent, once it is folded. A dash folds to nothing.
        BYE = /\A(?:(?:(?:full|half|zero) point )?bye|spielfrei|)\z/
        DATE = /\A\d{4}\.[\d?]{2}\.[\d?]{2}\z/
        ORDER = %i[points sonneborn_berger buchholz].freeze

        # A game as one of its players saw it. `half_points` is `nil` if it is unfinished.
        Meeting = Struct.new(:opponent, :half_points, :opponent_rating, :round)
        Player = Struct.new(:name, :rating, :half_points, :meetings)

        def initialize(name)
          @name = name
          @players = Hash.new { |players, player| players[player] = Player.new(player, nil, 0, []) }
          @left_out = { unfinished: 0, byes: 0, unnamed: 0 }
          @games = 0
          @dates = @type = nil
        end

        def add(game)
          names = Sides::COLORS.map { |color| Labels.player(game, color) }
          return @left_out[:unnamed] += 1 if names.include?(Labels::UNKNOWN) || names.uniq.one?

          ratings = ratings(game)
          earned = HALF_POINTS.fetch(game.result, [])
          present = [0, 1].reject { |side| BYE.match?(Native::Reports.phrase(names[side])) }
          present.each { |side| credit(names[side], ratings[side], earned[side]) }
          present.size == 2 ? pair(game, names, ratings, earned) : @left_out[:byes] += 1
        end

        def to_h(crosstable:)
          rows = ranked(@players.values.map { |player| row(player) })
          table = Crosstable.new(@players.values_at(*rows.map { _1[:name] }), @type)
          { event: @name, games: @games, dates: @dates, players: rows,
            crosstable: (table.to_a if table.wanted?(crosstable)),
            left_out: { **@left_out, unrated: rows.count { _1[:rating].nil? } } }
        end

        private

        def ratings(game) = %w[WhiteElo BlackElo].map { |tag| Native::Reports.rating(Labels.tag(game, tag)) }

        def credit(name, rating, half_points)
          @players[name].rating ||= rating
          @players[name].half_points += half_points || 0
        end

        def pair(game, names, ratings, earned)
          earned.empty? ? @left_out[:unfinished] += 1 : @games += 1
          @type ||= Game.setup_tag(game.tags, 'EventType')
          Labels.tag(game, 'Date').then { |date| @dates = [*@dates, date].minmax if date.match?(DATE) }
          round = Labels.tag(game, 'Round').to_i
          [[0, 1], [1, 0]].each do |own, other|
            @players[names[own]].meetings << Meeting.new(names[other], earned[own], ratings[other], round)
          end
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
