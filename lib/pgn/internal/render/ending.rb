# frozen_string_literal: true

module PGN
  module Render
    # How a game ended, in words.
    module Ending
      SIDES = { '1-0' => %w[White Black], '0-1' => %w[Black White] }.each_value(&:freeze).freeze
      DRAWS = { stalemate: 'stalemate', insufficient_material: 'insufficient material',
                seventyfive_moves: 'the 75-move rule', fivefold_repetition: 'repetition',
                threefold_repetition: 'repetition', fifty_moves: 'the fifty-move rule' }.freeze
      TIME_FORFEIT = /\Atime(?: forfeit|out)?\z/i
      # The standard's word for a game that the rules or the players ended.
      NORMAL = /\Anormal\z/i

      class << self
        # @return [String, nil] such as "White lost on time", or nil without a result
        def of(game)
          result = Native::Vocabulary.result(Text.utf8(game.result.to_s))
          termination = Caption.tag(game, 'Termination')&.strip
          return decisive(game, *SIDES[result], termination) if SIDES.key?(result)

          drawn(game, termination) if result == '1/2-1/2'
        end

        private

        # Without a `Termination` tag, a resignation looks the same as a loss on time.
        def decisive(game, winner, loser, termination)
          status = status(game)
          return "#{winner} won by checkmate" if status == :checkmate && game.winner.name == winner.downcase
          return "#{loser} lost on time" if TIME_FORFEIT.match?(termination)
          return "#{loser} resigned" if NORMAL.match?(termination) && status == :ongoing

          with_reason("#{winner} won", termination)
        end

        def drawn(game, termination)
          return 'Draw, after time ran out' if TIME_FORFEIT.match?(termination)

          status = status(game)
          status = game.claimable_draws.first if status == :ongoing && !reason?(termination)
          DRAWS.key?(status) ? "Draw by #{DRAWS[status]}" : with_reason('Draw', termination)
        end

        def reason?(termination) = !termination.nil? && !NORMAL.match?(termination)

        def with_reason(words, termination) = reason?(termination) ? "#{words}: #{Markup.isolate(termination)}" : words

        # A game without moves may show a board that cannot be played.
        def status(game)
          game.status
        rescue InvalidPositionError
          nil
        end
      end
    end
  end
end
