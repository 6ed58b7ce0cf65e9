# frozen_string_literal: true

require_relative 'engine_command'

module PGN
  module CLI
    # `pgn2 review`
    class Review < EngineCommand
      EXAMPLE = 'pgn2 review my-games.pgn --since 2025.06'
      WORK = 'Games to review'
      FAILED = 'not reviewed'
      HEADINGS = ['Accuracy', 'Average loss', '?!', '?', '??', 'Worst move'].freeze
      LEFT_OUT = {
        games_without_moves: 'Games without moves, which have no figures',
        unjudged_moves: 'Null moves and moves with no score to compare with, which are left out'
      }.freeze

      private

      def own_options(parser)
        evals_options(parser)
        json_option(parser)
      end

      def output_format = json? ? :json : :text

      def call(paths)
        @source = Reports::Evaluations::Source.new(**@evals, **limits)
        @reviews = Reports::Reviews.new
        with_engines(paths) { |output| output.puts(json? ? json(@reviews.to_h) : text(**@reviews.to_h)) }
      end

      def work(game, engine, &) = Reports::Reviewer.new(@source.of(game, engine, &)).review

      def deliver(game, review, _output) = @reviews.add(game, review)

      def text(games:, players:, left_out:)
        return 'No games.' if games.empty?

        labels, files = game_labels(games)
        by_game = games.zip(labels).flat_map do |game, label|
          [[label, 'White', game[:white][:name], *figures(game[:white])],
           ['', 'Black', game[:black][:name], *figures(game[:black])]]
        end
        paragraphs([table([['Game', 'Side', 'Player', *HEADINGS], *by_game], words: [0, 1, 2, 8], fit: true),
                    by_player(players, labels), files, Reports::Labels.notes(left_out, LEFT_OUT)])
      end

      def by_player(players, labels)
        rows = players.map do |player|
          [*player.values_at(:name, :games), *figures(player), player[:worst_game]&.then { labels[_1] }]
        end
        rows.empty? ? [] : table([['Player', 'Games', *HEADINGS, 'In game'], *rows], words: [0, 7, 8], fit: true)
      end

      def figures(side)
        [percent(side[:accuracy]&./(100)), side[:average_loss] ? "#{side[:average_loss].round} cp" : '-',
         *side.values_at(:inaccuracies, :mistakes, :blunders), side[:worst_move] || '-']
      end
    end
  end
end
