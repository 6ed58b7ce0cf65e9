# frozen_string_literal: true

require_relative 'tree_command'

module PGN
  module CLI
    # `pgn2 merge`
    class Merge < TreeCommand
      EXAMPLE = 'pgn2 merge sicilian.pgn french.pgn -o repertoire.pgn'

      private

      def call(paths)
        with_games(paths) do |output|
          merge = Tree::Merge.new
          each_game(pools: true) { |game| add(game, merge) }
          write(output, merge.game) unless merge.empty?
        end
      end

      def add(game, merge)
        return merge.add(game) if merge.same_start?(game)

        reject(refusal(game, "starts from another position than the first game: #{game.starting_position.fen}"))
      rescue InvalidPositionError => e
        reject(refusal(game, "a diagram cannot be merged: #{e.message}"))
      end

      def refusal(game, reason)
        ParseError.new(reason, **game.location.to_h, source: game.pgn).tap { |error| error.bytes = error.source }
      end
    end
  end
end
