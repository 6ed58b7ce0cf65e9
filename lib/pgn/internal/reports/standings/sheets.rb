# frozen_string_literal: true

module PGN
  module Reports
    class Standings
      # Standings as CSV and as a web page, and the words that these share with the command's table.
      module Sheets
        COLUMNS = { rank: 'Rank', name: 'Player', rating: 'Rating', points: 'Points', games: 'Games',
                    sonneborn_berger: 'SB', buchholz: 'Buchholz', performance: 'Performance' }.freeze
        LEFT_OUT = {
          other_editions: 'Games of this name at other dates, which --no-editions would add',
          unfinished: 'Unfinished games, which are left out',
          byes: 'Byes, which count for points only',
          unnamed: 'Games that do not name two players, which are left out',
          unrated: "Players without a rating, who are left out of their opponents' performance"
        }.freeze
        REPEATS = { repeats: "Games that repeat a player's round, which count but may be duplicates" }.freeze
        HEAD = <<~HTML
          <!DOCTYPE html>
          <html lang="en">
          <meta charset="utf-8">
          <meta name="viewport" content="width=device-width, initial-scale=1">
          <title>Standings</title>
          <style>
          :root { color-scheme: light dark; font-family: system-ui, sans-serif }
          section { overflow-x: auto }
          table { border-collapse: collapse; font-variant-numeric: tabular-nums }
          th, td { border: 1px solid #8886; padding: .25em .6em; text-align: center; white-space: nowrap }
          tr > :nth-child(2) { text-align: left }
          </style>
        HTML

        class << self
          def number(value) = value.to_s.delete_suffix('.0')

          def cells(player) = player.values_at(*COLUMNS.keys).map { _1.is_a?(String) ? _1 : number(_1) }

          # @return [Array<String>] a sentence for each kind of thing that is suspect or left out
          def notes(event) = Labels.notes(event.slice(:repeats), REPEATS) + Labels.notes(event[:left_out], LEFT_OUT)

          # @return [String] the name, with the dates if another table has that name too
          def title(event)
            return event[:event] if event[:left_out][:other_editions].zero?

            "#{event[:event]} (#{event[:dates]&.uniq&.join(' to ') || 'no date'})"
          end

          def extent(event)
            games = "#{event[:games]} #{event[:games] == 1 ? 'game' : 'games'}"
            event[:dates] ? "#{games}, #{event[:dates].uniq.join(' to ')}" : games
          end

          # One table for all events, with a column for each place in the largest crosstable.
          def csv(events)
            width = events.map { _1[:crosstable]&.size || 0 }.max || 0
            header = ['event', *COLUMNS.keys, *(1..width).map { "against_#{_1}" }]
            [header, *events.flat_map { |event| csv_rows(event, width) }].map { |row| "#{row.join(',')}\n" }.join
          end

          def html(events) = "#{HEAD}#{events.empty? ? "<p>No games.</p>\n" : events.map { section(_1) }.join}</html>\n"

          private

          def crosstable_row(event, index) = event[:crosstable]&.[](index)&.map { Crosstable.text(_1) } || []

          def csv_rows(event, width)
            event[:players].each_with_index.map do |player, index|
              rank, name, *figures = cells(player)
              results = Array.new(width) { |other| event[:crosstable]&.dig(index, other) }
              [text(title(event)), rank, text(name), *figures, *results.map { csv_results(_1) }]
            end
          end

          # With spaces, since a spreadsheet would take a win and a loss for the number 10.
          def csv_results(results) = results&.map { _1 ? number(_1) : '*' }&.join(' ')

          def text(value) = Native::Reports.csv_text(value)

          def section(event)
            heading = [words('h2', event[:event]), words('p', extent(event))]
            "#{element('section', [*heading, table(event), *notes(event).map { words('p', _1) }])}\n"
          end

          def table(event)
            places = event[:crosstable] ? [*1..event[:players].size] : []
            rows = event[:players].each_with_index.map do |player, index|
              element('tr', [*cells(player), *crosstable_row(event, index)].map { words('td', _1) })
            end
            head = element('tr', [*COLUMNS.values, *places].map { words('th', _1) })
            element('table', [head, *rows].map { "\n#{_1}" })
          end

          def words(name, text) = element(name, [Render::Markup.escape(text.to_s)])

          def element(name, parts) = "<#{name}>#{parts.join}</#{name}>"
        end
      end
    end
  end
end
