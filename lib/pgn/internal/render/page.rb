# frozen_string_literal: true

module PGN
  module Render
    # The viewer: one HTML file, written a game at a time.
    class Page
      GAMES = "{{games}}\n"

      # @param out [#<<] where the page goes
      # @param title [String, nil] by default, that of the first game
      def initialize(out, title: nil, flipped: false)
        @out = out
        @title = title.nil? ? nil : Text.utf8(title)
        @flipped = flipped
        @head, @tail = Render.data('viewer/page.html').split(GAMES)
        @started = false
      end

      # A game that cannot be replayed raises before any of it is written.
      def add(game)
        data = GameData.new(game)
        # Apart, so that the page need parse only the moves of the game it shows.
        elements = { 'heading' => data.heading, 'steps' => data.steps }.map do |kind, value|
          %(<script type="application/json" class="#{kind}">#{Markup.json(value)}</script>\n)
        end
        start(Caption.title(game))
        @out << elements.join
        self
      end

      # @return [#<<] `out`
      def finish
        start('No games')
        @out << fill(@tail, 'script' => %w[board moves graph list viewer].map { Render.data("viewer/#{_1}.js") }.join)
      end

      private

      def start(title)
        return if @started

        @started = true
        @out << fill(@head, 'title' => Markup.escape(@title || title), 'style' => Render.data('viewer/style.css'),
                            'side' => @flipped ? 'black' : 'white', **artwork)
      end

      def artwork
        pieces = PIECE_NAMES.keys.flat_map { |letter| [letter, letter.downcase] }
        { 'pieces' => pieces.map { |letter| %(<g id="piece-#{letter}">#{Artwork.piece(letter)}</g>) }.join("\n"),
          'check' => Artwork::CHECK, 'board' => Artwork.board, 'last_move' => Artwork::LAST_MOVE,
          'white_coordinates' => Artwork.coordinates(false), 'black_coordinates' => Artwork.coordinates(true) }
      end

      # In one pass, so that a title which looks like a placeholder stays as it is.
      def fill(template, values) = template.gsub(/\{\{(\w+)\}\}/) { values.fetch(Regexp.last_match(1)) }
    end
  end
end
