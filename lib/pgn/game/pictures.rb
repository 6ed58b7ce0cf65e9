# frozen_string_literal: true

module PGN
  class Game
    # A game to step through, in a browser or a terminal, or to watch.
    module Pictures
      # One self-contained page that plays through the game.
      #
      # @param flipped [Boolean, nil] whether Black starts at the bottom; by default, as the `Orientation` tag says
      # @param title [String, nil] the page's title, by default the players
      # @param quiz [Boolean] whether the moves are hidden until a student plays them
      # @return [String]
      # @raise [IllegalMoveError] if any line has one
      def to_html(flipped: nil, title: nil, quiz: false)
        Render::Page.new(+'', flipped:, title:, quiz:).add(self).finish
      end

      # The main line as an animation that repeats, with a frame for the start and for each move.
      #
      # @param size [Numeric] the width and height in pixels, up to 2,048
      # @param flipped [Boolean, nil] whether Black is at the bottom; by default, as the `Orientation` tag says
      # @param delay [Numeric] the seconds that each frame stays. The last stays three times as long
      # @param plies [Integer, nil] stop after this many half-moves
      # @return [String] the bytes of a GIF file
      # @raise [IllegalMoveError]
      def to_gif(size: 400, flipped: nil, coordinates: true, delay: 1, plies: nil)
        flipped = Render::Caption.orientation(self) == :black if flipped.nil?
        Render::Raster.gif(Render::Step.main_line(self, plies), size:, flipped:, coordinates:, delay:)
      end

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
