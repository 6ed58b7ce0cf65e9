# frozen_string_literal: true

module PGN
  class Engine
    # How an engine's game ended.
    # @api private
    class Result
      TEXTS = %w[1-0 0-1 1/2-1/2 *].freeze

      attr_reader :text, :reason
      # @return [Subject, nil] the game's last position, if known
      attr_reader :subject

      def initialize(game, reason)
        played = game.is_a?(Game)
        @text = played ? result_of(game) : game
        Arguments.refuse(text, "a game or a result: one of #{TEXTS.join(' ')}") unless TEXTS.include?(text)
        @subject = (Subject.of(game) if played)
        reason ||= played && game.status != :ongoing ? game.status.to_s.tr('_', ' ') : 'game over'
        @reason = Opponent.text(reason, 'reason').tr('{}', '()')
      end

      private

      def result_of(game)
        return game.result || '*' unless game.over?

        { white: '1-0', black: '0-1' }.fetch(game.winner, '1/2-1/2')
      end
    end
    private_constant :Result
  end
end
