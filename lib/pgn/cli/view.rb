# frozen_string_literal: true

require_relative 'game_command'

module PGN
  module CLI
    # Makes one page that plays through every game.
    class View < GameCommand
      USAGE = '[options] [FILE...]'
      EXAMPLE = 'pgn2 view games.pgn -o games.html'

      private

      def define_options(parser)
        parser.on('--flip', '--flipped', 'Start with Black at the bottom') { @flipped = true }
        parser.on('--title TEXT', "The page's title (default: the players)") { |title| @title = title }
        parser.on('--quiz', 'Hide the moves until a student plays them') { @quiz = true }
        output_option(parser)
        reading_options(parser)
        choosing_options(parser)
      end

      def output_format = :html

      def call(paths)
        status = with_games(paths) do |output|
          page = Render::Page.new(output, title: @title, flipped: @flipped, quiz: @quiz)
          each_game { |game| page.add(game) }
          page.finish
        end
        stderr.puts 'pgn2: that was a web page. Add -o games.html, and open it in a browser.' if on_screen?
        status
      end
    end
  end
end
