# frozen_string_literal: true

module PGN
  module Render
    # What the viewer says of a game as a whole.
    class GameSummary
      FIGURES = %i[accuracy average_loss inaccuracies mistakes blunders worst_move].freeze

      def initialize(game)
        @game = game
      end

      # What the list of games needs.
      # @param side [Symbol, nil] who is at the bottom, if that is the game's own choice
      def heading(side)
        tags = Caption.known_tags(@game)
        tags.merge!(opening_tags.reject { |name, _| tags.keys.any? { name.casecmp?(_1) } })
        result = Text.utf8((@game.result || '*').to_s)
        { title: Caption.title(@game), names: Caption.names(@game), chapter: (true if Caption.chapter(@game)),
          result:, tags: tags.to_a, side:, variant: Caption.variant(Step.start(@game).position) }.compact
      end

      # What is needed only once the game is open.
      def details = { ending: Ending.of(@game), review:, **pgn }.compact

      private

      def opening_tags
        opening = @game.opening
        opening ? { 'ECO' => opening.eco, 'Opening' => opening.name } : {}
      end

      # Only by the game's own evaluations: a page must not start an engine.
      def review
        return unless Arguments.moves_of(@game).any? && @game.evaluated?

        sides = @game.review.then { { White: _1.white, Black: _1.black } }
        sides.transform_values { _1.to_h.slice(*FIGURES) } if sides.values.any?(&:accuracy)
      end

      # A game that was built in Ruby may hold what PGN cannot, and can be shown even so.
      def pgn
        { pgn: @game.to_pgn(keep_line_breaks: true) }
      rescue InvalidArgumentError => e
        { unwritable: e.message }
      end
    end
  end
end
