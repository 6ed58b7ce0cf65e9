# frozen_string_literal: true

module PGN
  # How well each side played one game, by Lichess's measures. {Game#review} makes it.
  #
  # `white` and `black` are each a {Side}. `unjudged` counts the moves that are left out: null moves, and those
  # without a score on both sides, such as the first from a set-up position.
  Review = Struct.new(:white, :black, :unjudged, keyword_init: true)

  # The two sides' figures, and how they are worked out.
  class Review
    include JSONForm

    # One side's figures. `accuracy` is from 0 to 100 and `average_loss` is in centipawns; both are `nil` without
    # `moves`. The worst move lost the most winning chances, and is `nil` if none lost any. Plies count from 1.
    Side = Struct.new(:name, :accuracy, :average_loss, :inaccuracies, :mistakes, :blunders, :worst_ply, :worst_move,
                      :worst_drop, :moves, keyword_init: true)

    # @return [Hash{Symbol => Object}] with a Hash for each side
    def to_h(&) = { white: white.to_h, black: black.to_h, unjudged: }.to_h(&)

    # @return [Hash{String => Object}]
    def as_json(_options = nil)
      to_h { |key, value| [key.name, value.is_a?(Hash) ? value.transform_keys(&:name) : value] }
    end
  end
end
