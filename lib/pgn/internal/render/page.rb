# frozen_string_literal: true

module PGN
  module Render
    # The viewer: one HTML file, written a game at a time.
    class Page
      GAMES = "{{games}}\n"

      # @param out [#<<] where the page goes
      # @param title [String, nil] by default, that of the first game
      # @param flipped [Boolean, nil] by default, each game may choose its side
      def initialize(out, title: nil, flipped: nil, quiz: false)
        @out = out
        @title = title.nil? ? nil : Text.utf8(title)
        @flipped = flipped
        @quiz = quiz ? true : false
        @head, @tail = Render.data('viewer/page.html').split(GAMES)
        @started = false
      end

      # A game that cannot be replayed raises before any of it is written.
      def add(game)
        steps = GameData.new(game, quiz: @quiz).steps
        summary = GameSummary.new(game)
        parts = { 'heading' => summary.heading(own_side(game)), 'steps' => steps, 'details' => summary.details }
        # Apart, so that the page need parse only the moves of the game it shows.
        elements = parts.map do |kind, value|
          %(<script type="application/json" class="#{kind}">#{Markup.json(value)}</script>\n)
        end
        start(Caption.title(game))
        @out << elements.join
        self
      end

      # @return [#<<] `out`
      def finish
        start('No games')
        @out << fill(@tail, 'script' => Script.new { |name| Render.data("viewer/#{name}.js") }.link('main'))
      end

      private

      # A puzzle is for the side that moves first.
      def own_side(game)
        return unless @flipped.nil?

        Caption.orientation(game) || (Step.start(game).position.player if @quiz && game.initial_fen)
      end

      def start(title)
        return if @started

        @started = true
        @out << fill(@head, 'title' => Markup.escape(@title || title), 'style' => Render.data('viewer/style.css'),
                            'collection' => Markup.escape(@title || ''), 'mode' => @quiz ? 'quiz' : 'view',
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
