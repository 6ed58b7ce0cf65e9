# frozen_string_literal: true

module PGN
  module Reports
    # The reviews of many games, and each player's figures over all of them.
    class Reviews
      COUNTS = %i[moves inaccuracies mistakes blunders].freeze

      # The work of {PGN.review}.
      def self.call(sources, **options)
        work = EngineWork.new(sources, **options)
        source = Evaluations::Source.new(**work.search)
        reviews = new
        work.each(->(game, engine) { Reviewer.new(source.of(game, engine)).review }) { |*done| reviews.add(*done) }
        reviews.to_h
      end

      def initialize
        @games = []
        @left_out = { games_without_moves: 0, unjudged_moves: 0 }
      end

      # A game without moves keeps its place in the list, with no figures.
      def add(game, review)
        @games << { **Labels.place(game), **review.to_h }
        @left_out[:unjudged_moves] += review.unjudged
        @left_out[:games_without_moves] += 1 if (review.white.moves + review.black.moves + review.unjudged).zero?
      end

      def to_h = { games: @games, players:, left_out: @left_out }

      private

      # The most games first. As in `annotate`, an unknown player goes by color.
      def players
        sides = @games.each_with_index.flat_map do |game, index|
          Sides::COLORS.map { |color| game[color].merge(index:, name: name_of(game[color], color)) }
        end
        groups = sides.select { _1[:accuracy] }.group_by { _1[:name] }
        groups.map { |name, own| player(name, own) }.sort_by.with_index { |player, index| [-player[:games], index] }
      end

      def name_of(side, color) = side[:name] == Labels::UNKNOWN ? color.name.capitalize : side[:name]

      def player(name, sides)
        counts = COUNTS.to_h { |count| [count, sides.sum { _1[count] }] }
        { name:, games: sides.size, accuracy: (sides.sum { _1[:accuracy] } / sides.size).round(2),
          average_loss: (sides.sum { _1[:average_loss] * _1[:moves] } / counts[:moves]).round(2), **counts,
          **worst(sides) }
      end

      def worst(sides)
        side = sides.select { _1[:worst_drop] }.max_by { _1[:worst_drop] } || {}
        { worst_game: side[:index], **%i[worst_ply worst_move worst_drop].to_h { |key| [key, side[key]] } }
      end
    end
  end
end
