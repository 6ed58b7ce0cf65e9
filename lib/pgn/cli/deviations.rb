# frozen_string_literal: true

require_relative 'game_command'
require_relative 'tables'

module PGN
  module CLI
    # `pgn2 deviations`
    class Deviations < GameCommand
      include Tables

      USAGE = '--repertoire FILE --player NAME [options] [FILE...]'
      EXAMPLE = "pgn2 deviations my-games.pgn --repertoire sicilian.pgn --black 'Rapport, R'"
      LEFT_OUT = {
        without_moves: 'Games without moves, which are left out',
        both_sides_match: 'Games where the name fits both players, which are left out',
        never_in_repertoire: 'Games that never reach a position of the repertoire, which are left out'
      }.freeze
      NOT_LEFT = { 'stayed' => '(the game stayed in it)', 'line_ended' => '(the line ends here)' }.freeze
      LINE_WIDTH = 50

      private

      def define_options(parser)
        @repertoires = []
        @top = 10
        parser.on('--repertoire FILE', 'PGN of one tree or many chapters; may be repeated') { @repertoires << _1 }
        parser.on('--top N', 'How many gaps the table lists (default: 10)') { @top = whole_number(_1, '--top') }
        json_option(parser)
        output_option(parser)
        reading_options(parser)
        choosing_options(parser)
      end

      def output_format = json? ? :json : :text

      def origin(paths) = super.merge(also_read: @repertoires) { |_, old, new| old + new }

      def call(paths)
        sides = Reports::Sides.new(query)
        raise UsageError, 'give --repertoire FILE' if @repertoires.empty?
        raise UsageError, 'give --player NAME, or --white or --black, without --invert' unless sides.named?

        with_games(paths) do |output|
          report = Reports::Deviations.new(sides) { repertoire(paths) }
          each_game { |game| report.add(game) }
          @progress.clear
          output.puts(json? ? json(report.to_h) : text(**report.to_h))
        end
      end

      # A bad chapter stops the run: without it, every game that follows it would seem to deviate.
      def repertoire(paths)
        if @repertoires.include?('-') && or_stdin(paths).include?(stdin)
          raise UsageError, 'the repertoire and the games cannot both come from standard input'
        end

        Reports::Repertoire.from(inputs_for(@repertoires), on_warning: method(:note))
      end

      def text(games:, gaps:, left_out:)
        labels, files = game_labels(games)
        paragraphs([games.empty? ? ['No games.'] : by_game(games, labels), by_gap(gaps.first([@top, gaps.size].min)),
                    files, namesakes(games), Reports::Labels.notes(left_out, LEFT_OUT)])
      end

      def by_game(games, labels)
        rows = games.zip(labels).map do |game, label|
          [label, *game.values_at(:white, :black), game[:move] || '-', game[:left_by] || '-',
           NOT_LEFT[game[:status]] || game[:repertoire].join(', ')]
        end
        table([['Game', 'White', 'Black', 'Move', 'Left by', 'Repertoire'], *rows], words: [*0..5], fit: true)
      end

      def by_gap(gaps)
        return [] if gaps.empty?

        rows = gaps.map do |gap|
          [gap[:games], end_of(gap[:line]), *gap.values_at(:move, :left_by), gap[:repertoire].join(', ')]
        end
        table([['Games', 'Gap after', 'Move', 'Left by', 'Repertoire'], *rows], words: [*1..4], fit: true)
      end

      # A long line is shown from one of its last move numbers.
      def end_of(line)
        return 'the start' if line.empty?

        line.size > LINE_WIDTH ? "#{ELLIPSIS} #{line[(ELLIPSIS.size - LINE_WIDTH)..][/ \K\d+\..*/]}" : line
      end

      def namesakes(games)
        names = games.map { |game| game[game[:color].to_sym] }.uniq
        names.size > 1 ? [shorten(printable("#{names.size} names match: #{names.join('; ')}"))] : []
      end
    end
  end
end
