# frozen_string_literal: true

module PGN
  # What a move cost its player, by Lichess's measures. Each pair of scores is as that player sees it.
  module Judgement
    # Each mark, with the least share of the point that a move must lose to earn it.
    MARKS = { '??' => 0.15, '?' => 0.10, '?!' => 0.05 }.freeze
    BLUNDER, MISTAKE, INACCURACY = MARKS.keys
    # Past this many centipawns a game is decided, and a greater lead says no more about the player.
    DECISIVE = 1000
    # With a lead of more than this many centipawns, a mate makes less of a difference.
    WINNING = 700

    class << self
      # @return [String, nil] the mark for falling from one score to another
      def mark(before, after)
        return mark_by_chances(before, after) unless before.mate? || after.mate?
        return mate_mark(after.cp || 0) if mating?(before) && !mating?(after)

        mate_mark(-before.cp) if !before.mate? && !mating?(after)
      end

      # The rule for two scores in centipawns.
      def mark_by_chances(before, after)
        MARKS.find { |_, least| before.win_chance - after.win_chance >= least }&.first
      end

      # @return [Integer] the centipawns lost
      def loss(before, after) = [centipawns(before) - centipawns(after), 0].max

      # @return [Float] from 0 to 100, with no lead counted as more than decisive
      def win_percent(score) = 100 * Score.new(cp: centipawns(score)).win_chance

      def centipawns(score) = score.cp&.clamp(-DECISIVE, DECISIVE) || (mating?(score) ? DECISIVE : -DECISIVE)

      def mating?(score) = score.mate? && score.win_chance.positive?

      # A win by a variant's rule counts as a mate.
      # @return [Score, nil] as the player to move sees it, if there is no move to make
      def final_score(position)
        return unless position.legal_moves.empty?

        winner = position.variant_end? ? position.variant_winner : (position.next_player if position.checkmate?)
        return Score.new(cp: 0, player: position.player) unless winner

        lost = Score.new(mate: 0, player: position.player)
        winner == position.player ? -lost : lost
      end

      private

      # @param lead [Integer] what the side with the mate has without it
      def mate_mark(lead)
        return INACCURACY if lead >= DECISIVE

        lead > WINNING ? MISTAKE : BLUNDER
      end
    end
  end
end
