# frozen_string_literal: true

module PGN
  module Render
    # What the quiz needs to judge a student's move, since the page knows no rules.
    module Question
      class << self
        # `san` names the move that led to the step, unless that is a pass. `legal` has each move that may follow, in
        # SAN and then as squares: such as "Nf3 g1f3,O-O e1g1 e1h1,@e4 P@e4".
        # @return [Hash{Symbol => String, nil}]
        def of(step)
          san = step.before.san(step.move) if step.move && step.before.legal?(step.move)
          { san:, legal: (legal(step.position) if step.position.valid?) }
        end

        private

        def legal(position)
          position.legal_moves.map do |uci|
            san = position.san(uci)
            [san, *(san.start_with?('O-O') ? castlings(position, uci) : uci)].join(' ')
          end.join(',')
        end

        # The king may go to its rook or to its own new square, where that means nothing else.
        def castlings(position, uci)
          ('a'..'h').map { |file| "#{uci[0, 2]}#{file}#{uci[1]}" }
                    .select { |squares| position.legal?(squares) && position.uci(squares) == uci }
        end
      end
    end
  end
end
