# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 stats`
    class Stats < QueryCommand
      EXAMPLE = 'pgn2 stats games.pgn --player carlsen --top 5'
      RANKINGS = { players: 'Players', openings: 'Openings', eco: 'ECO codes' }.freeze

      private

      def own_options(parser)
        @top = 10
        parser.on('--top N', 'How many players and openings to list (default: 10)') do |number|
          @top = whole_number(number, '--top')
        end
        parser.on('--json', 'Print JSON') { @json = true }
        validate_option(parser, 'yes')
      end

      def output_format = json? ? :json : :text

      def call(paths)
        with_report(paths) do |database|
          stats = database.stats(top: @top)
          json? ? json(stats) : sections(stats).map { |lines| lines.join("\n") }.join("\n\n")
        end
      end

      def sections(stats)
        heading = [count_of_games(stats[:games])]
        return [heading] if stats[:games].zero?

        results = stats[:results].map { |result, games| [result, games, percent(games.fdiv(stats[:games]))] }
        [heading, table([%w[Result Games Share], *results]), spreads(stats), *rankings(stats)]
      end

      def spreads(stats)
        rows = { 'Plies' => stats[:plies], 'Ratings' => stats[:ratings] }.filter_map do |label, spread|
          [label, *spread.values_at(:min, :median, :mean, :max).map(&:round)] if spread[:count].positive?
        end
        table([['', 'Min', 'Median', 'Mean', 'Max'], *rows])
      end

      def rankings(stats)
        lists = RANKINGS.filter_map do |key, label|
          # A name must not be able to steer the terminal.
          rows = stats[key].map { |entry| [entry[:games], entry[:name].gsub(/[[:cntrl:]]/, '?')] }
          table([['Games', label], *rows], words: [1]) unless rows.empty?
        end
        return lists if stats[:shortfall].zero?

        [*lists, ["There were too many names to keep, so their counts may be up to #{stats[:shortfall]} too low."]]
      end
    end
  end
end
