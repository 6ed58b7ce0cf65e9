# frozen_string_literal: true

require_relative 'game_command'
require_relative 'tables'

module PGN
  module CLI
    # `pgn2 standings`
    class Standings < GameCommand
      include Tables

      USAGE = '[options] [FILE...]'
      EXAMPLE = "pgn2 standings twic1599.pgn --event 'UzChess Cup' -o standings.html"
      FORMATS = %i[csv html json].freeze
      NAME_WIDTH = 25
      # What a place of three digits and a name leave of a crosstable's line.
      RESULTS_WIDTH = WIDTH - 5 - NAME_WIDTH

      private

      def define_options(parser)
        @editions = true
        parser.on('--no-editions', 'Add up the games of one name, however far apart') { @editions = false }
        parser.on('--[no-]crosstable', 'Add one to each event (default: to round robins)') { @crosstable = _1 }
        to_option(parser, FORMATS, "csv, html or json (default: by -o's extension, or a table)")
        output_option(parser)
        reading_options(parser)
        choosing_options(parser)
      end

      def output_format = chosen_format(FORMATS, :text)

      def sheets = Reports::Standings::Sheets

      def call(paths)
        with_games(paths) do |output|
          standings = Reports::Standings.new(crosstable: @crosstable, editions: @editions)
          each_game(validate: reader_options[:strict]) { |game| standings.add(game) }
          @progress.clear
          output.puts formatted(standings.to_a)
        end
      end

      def formatted(events)
        case output_format
        when :json then json(events)
        when :html then sheets.html(events)
        when :csv then sheets.csv(events).tap { mention_notes(events) }
        else events.empty? ? 'No games.' : paragraphs(events.flat_map { |event| sections(event) })
        end
      end

      # CSV has no room for them.
      def mention_notes(events)
        events.each { |event| sheets.notes(event).each { mention "pgn2: #{printable(sheets.title(event))}: #{_1}" } }
      end

      def sections(event)
        rows = event[:players].map { |player| sheets.cells(player).map { _1.empty? ? '-' : _1 } }
        standings = rows.empty? ? [] : table([sheets::COLUMNS.values, *rows], words: [1], fit: true)
        [[heading(event)], standings, *(crosstables(event) if event[:crosstable]&.any?), sheets.notes(event)]
      end

      def heading(event)
        extent = " (#{sheets.extent(event)})"
        shorten(printable(event[:event]), WIDTH - extent.size) + extent
      end

      # One that is too wide goes on in another block of columns.
      def crosstables(event)
        labels = event[:players].map.with_index(1) { |player, place| [place, shorten(player[:name], NAME_WIDTH)] }
        signs = event[:crosstable].map { |row| row.map { sign(_1) } }
        columns = signs.transpose.map.with_index(1) { |cells, place| [place.to_s, *cells] }
        columns.each_slice(RESULTS_WIDTH / (columns.flatten.map(&:size).max + 2)).map do |block|
          table([['', 'Player'], *labels].zip(*block).map(&:flatten), words: [1])
        end
      end

      def sign(results) = results&.empty? ? '.' : Reports::Standings::Crosstable.text(results)
    end
  end
end
