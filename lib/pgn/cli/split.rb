# frozen_string_literal: true

require_relative 'tree_command'

module PGN
  module CLI
    # `pgn2 split`
    class Split < TreeCommand
      EXAMPLE = 'pgn2 split repertoire.pgn -o lines.pgn'

      private

      def call(paths)
        with_games(paths) { |output| each_game { |game| write(output, game.each_line) } }
      end
    end
  end
end
