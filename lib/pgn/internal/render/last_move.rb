# frozen_string_literal: true

module PGN
  module Render
    # The squares to tint for the move that led to a position.
    module LastMove
      PASSES = %w[-- Z0 0000].freeze
      BOTH_SQUARES = /\A[KQRBNP]?([a-h][1-8])[-x:]?([a-h][1-8])=?[QRBNqrbn]?[+#!?]*\z/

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
          return [] if PASSES.include?(text)

          BOTH_SQUARES.match(text)&.captures || [known(destination(text, position), text)]
        end

        def destination(san, position)
          move = Move.new(san, position.next_player)
          { 'K' => 'g1', 'Q' => 'c1', 'k' => 'g8', 'q' => 'c8' }.fetch(move.castle) { move.destination }
        end

        def known(square, move)
          return square if square.is_a?(String) && Squares::INDEX.key?(square)

          Arguments.refuse(move, 'a last move, such as "e2e4"')
        end
      end
    end
  end
end
