# frozen_string_literal: true

require_relative 'query_command'

module PGN
  module CLI
    # `pgn2 stats`
    class Stats < QueryCommand
      EXAMPLE = 'pgn2 stats games.pgn --player carlsen --top 5'
      RANKINGS = { players: 'Players', openings: 'Openings', eco: 'ECO codes' }.freeze
      LEFT_OUT = {
        unfinished: 'Unfinished games, which are left out of scores and performance',
        unrated: 'Games against unrated players, which are left out of performance',
        unnamed: 'Games that reach no named opening, which are left out of that list'
      }.freeze

      private

      def own_options(parser)
        @top = 10
        parser.on('--top N', 'How many players and openings to list (default: 10)') do |number|
          @top = whole_number(number, '--top')
        end
        json_option(parser)
        validate_option(parser, 'yes')
      end

      def output_format = json? ? :json : :text

      def call(paths)
        with_report(paths) do |database|
          stats = database.stats(top: @top)
          json? ? json(stats) : paragraphs(sections(stats))
        end
      end

      def sections(stats)
        heading = [count_of_games(stats[:games])]
        return [heading] if stats[:games].zero?

        results = stats[:results].map { |result, games| [result, games, percent(games.fdiv(stats[:games]))] }
        [heading, table([%w[Result Games Share], *results]), spreads(stats), *rankings(stats),
         *(matches(stats) if stats[:matches]), *(record(stats[:player]) if stats[:player])]
      end

      def spreads(stats)
        rows = { 'Plies' => stats[:plies], 'Ratings' => stats[:ratings] }.filter_map do |label, spread|
          [label, *spread.values_at(:min, :median, :mean, :max).map(&:round)] if spread[:count].positive?
        end
        table([['', 'Min', 'Median', 'Mean', 'Max'], *rows])
      end

      def rankings(stats)
        lists = RANKINGS.filter_map do |key, label|
          rows = stats[key].map { |entry| entry.values_at(:games, :name) }
          table([['Games', label], *rows], words: [1], fit: true) unless rows.empty?
        end
        return lists if stats[:shortfall].zero?

        [*lists, ["There were too many names to keep, so their counts may be up to #{stats[:shortfall]} too low."]]
      end

      def matches(stats)
        all = stats[:matches]
        return [] if all.size < 2

        listed = all.first(@top.clamp(2, all.size))
        advice = stats[:player] ? 'The last tables are for the exact name.' : 'Name just one, in full, to see more.'
        [["#{'More than ' if stats[:more_matches]}#{all.size} players match. #{advice}"],
         results_table('Player', listed.map { [_1[:name], _1] })]
      end

      def record(player)
        by_color = [['In all', player], ['As White', player[:white]], ['As Black', player[:black]]]
        families = player[:openings].map { [_1[:family], _1] }
        [results_table(player[:name], by_color), families.empty? ? [] : results_table('Opening, worst first', families),
         Reports::Labels.notes(left_out(player), LEFT_OUT)]
      end

      def left_out(player)
        { unfinished: player[:unfinished], unrated: player[:games] - player[:unfinished] - player[:rated_games],
          unnamed: player[:games] - player[:openings].sum { _1[:games] } }
      end

      def results_table(heading, labelled)
        rows = labelled.map do |label, results|
          [label, *results.values_at(:games, :wins, :draws, :losses), percent(results[:score]),
           results[:performance] || '-']
        end
        table([[heading, 'Games', 'Wins', 'Draws', 'Losses', 'Score', 'Performance'], *rows], fit: true)
      end
    end
  end
end
