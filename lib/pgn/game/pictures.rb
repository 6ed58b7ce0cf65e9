# frozen_string_literal: true

module PGN
  class Game
    # A game to step through, in a browser or a terminal.
    module Pictures
      # One self-contained page that plays through the game.
      #
      # @param flipped [Boolean] whether Black starts at the bottom
      # @param title [String, nil] the page's title, by default the players
      # @return [String]
      # @raise [IllegalMoveError] if any line has one
      def to_html(flipped: false, title: nil) = Render::Page.new(+'', flipped:, title:).add(self).finish

      # Steps through the game in the terminal, by `a` and `d` or the arrows, until `q` or the end of the input.
      #
      # @return [nil]
      def play(flipped: false, input: $stdin, output: $stdout)
        Render::Terminal.new(self, input:, output:, flipped:).run
      end
    end
    private_constant :Pictures
  end
end
