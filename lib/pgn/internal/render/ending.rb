# frozen_string_literal: true

module PGN
  module Render
    # How a game ended, in words.
    module Ending
      SIDES = { '1-0' => %w[White Black], '0-1' => %w[Black White] }.each_value(&:freeze).freeze
      DRAWS = { stalemate: 'stalemate', insufficient_material: 'insufficient material',
                seventyfive_moves: 'the 75-move rule', fivefold_repetition: 'repetition',
                threefold_repetition: 'repetition', fifty_moves: 'the fifty-move rule' }.freeze
      VARIANT_WINS = { atomic: 'blowing up the king', antichess: 'having no move left',
                       king_of_the_hill: 'reaching the centre', three_check: 'the third check',
                       horde: 'capturing the whole horde', racing_kings: 'reaching the eighth rank' }.freeze
      # Only Racing Kings has a draw of its own.
      VARIANT_DRAW = 'Draw, as both kings reached the eighth rank'
      TIME_FORFEIT = /\Atime(?: forfeit|out)?\z/i
      # The standard's word for a game that the rules or the players ended.
      NORMAL = /\Anormal\z/i

      class << self
        # @return [String, nil] such as "White lost on time", or nil without a result
        def of(game)
          result = Native::Vocabulary.result(Text.utf8(game.result.to_s))
          termination = Caption.tag(game, 'Termination')&.strip
          return of_variant(game.current_position) if ended_by_variant?(game, result)
          return decisive(game, *SIDES[result], termination) if SIDES.key?(result)

          drawn(game, termination) if result == '1/2-1/2'
        end

        # @param position [Position] one that the variant's own rule has ended
        # @return [String] such as "White won by the third check"
        def of_variant(position)
          winner = position.variant_winner
          winner ? "#{winner.capitalize} won by #{VARIANT_WINS.fetch(position.variant)}" : VARIANT_DRAW
        end

        private

        # A result that contradicts the board is not explained by it.
        def ended_by_variant?(game, result)
          return false unless game.variant != :standard && status(game) == :variant_end

          game.winner ? SIDES[result]&.first == game.winner.name.capitalize : result == '1/2-1/2'
        rescue InvalidPositionError
          false
        end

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
