# frozen_string_literal: true

module PGN
  module Reports
    # What a report calls a game's players and moves.
    module Labels
      UNKNOWN = '?'

      class << self
        # @return [String] the tag's value with single spaces, or `?`
        def tag(game, name) = Text.squeeze(Game.setup_tag(game.tags, name).to_s).then { _1.empty? ? UNKNOWN : _1 }

        def player(game, color) = tag(game, color == :white ? 'White' : 'Black')

        # @return [Hash] where the game was read, with its number there from 1
        def place(game) = { file: game.location&.path&.then { Text.utf8(_1.to_s) }, number: game.location&.game_number }

        # @param counts [Hash{Symbol => Integer}] of what a report left out
        # @param meanings [Hash{Symbol => String}]
        # @return [Array<String>]
        def notes(counts, meanings)
          counts.filter_map { |kind, count| "#{meanings.fetch(kind)}: #{count}" if count.positive? }
        end

        # @return [String] such as `12. Nf3` or `12... Nf6`
        def move(position, move)
          "#{position.fullmove}#{position.player == :white ? '.' : '...'} #{position.san(move)}"
        end
      end
    end
  end
end
