# frozen_string_literal: true

module PGN
  module Render
    # The squares to tint for the move that led to a position.
    module LastMove
      class << self
        # The move has been played already, and so cannot be looked up: SAN gives only its destination.
        def squares(move, position)
          case move
          when nil then []
          when Array then move.map { |square| known(square, move) }
          when Position::MoveDescription then [move.from, move.to].compact.uniq
          else written(Arguments.move(move), position)
          end
        end

        private

        def written(text, position)
          Native::Spelling.squares(text, position.next_player == :white) || refuse(text)
        end

        def known(square, move) = square.is_a?(String) && Squares::INDEX.key?(square) ? square : refuse(move)

        def refuse(move) = Arguments.refuse(move, 'a last move, such as "e2e4"')
      end
    end
  end
end
