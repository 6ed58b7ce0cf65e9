# frozen_string_literal: true

module PGN
  # Reads games as hashes, as 2.0 did. New code is better served by {PGN.parse}.
  class Parser
    # @return [Array<Hash>] each with `:tags`, `:result`, `:moves`, `:pgn` and `:comment`
    def parse(text)
      PGN.parse(text).map do |game|
        { tags: game.tags, result: game.result, moves: game.moves, pgn: game.pgn, comment: game.comment }
      end
    end
  end
end
