# frozen_string_literal: true

module PGN
  module Reports
    # Whom a report is about: those that a query names by `player:`, or else by `white:` or `black:`.
    class Sides
      COLORS = %i[white black].freeze

      # @return [Array<Array(Symbol, String)>] each name, after its color or `nil` for either
      attr_reader :names

      def initialize(query)
        criteria = query.to_h
        @names = Array(criteria[:player]).map { |name| [nil, name] }
        @names = COLORS.flat_map { |color| Array(criteria[color]).map { |name| [color, name] } } if @names.empty?
        @names = [] if criteria[:invert]
      end

      def named? = names.any?

      # @return [Array<Symbol>] both, if no one is named
      def of(game)
        return COLORS unless named?

        COLORS.select do |color|
          player = Labels.player(game, color)
          names.any? { |side, name| (side || color) == color && Native::Reports.name_matches?(name, player) }
        end
      end
    end
  end
end
