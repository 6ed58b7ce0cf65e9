# frozen_string_literal: true

module PGN
  module Render
    # The words that go with a picture.
    module Caption
      # NAGs 1 to 6 judge the move and are written against it; the others stand apart.
      MOVE_GLYPHS = { 1 => '!', 2 => '?', 3 => '!!', 4 => '??', 5 => '!?', 6 => '?!' }.freeze
      OTHER_GLYPHS = {
        7 => '□', 10 => '=', 11 => '=', 12 => '=', 13 => '∞', 14 => '+=', 15 => '=+', 16 => '±', 17 => '∓',
        18 => '+−', 19 => '−+', 20 => '+−', 21 => '−+', 22 => '⊙', 23 => '⊙', 32 => '⟳', 33 => '⟳', 36 => '↑',
        37 => '↑', 40 => '→', 41 => '→', 44 => '=∞', 45 => '=∞', 132 => '⇆', 133 => '⇆', 138 => '⊕', 139 => '⊕',
        140 => '∆', 146 => 'N'
      }.freeze

      module_function

      # Such as "!? ±", to follow a move.
      def glyphs(nags)
        judgements, others = nags.partition { |nag| MOVE_GLYPHS.key?(nag) }
        words = judgements.map(&MOVE_GLYPHS) + others.map { |nag| OTHER_GLYPHS.fetch(nag) { "$#{nag}" } }
        (judgements.empty? ? ['', *words] : words).join(' ')
      end

      # Such as "Black to move, in check".
      def turn(position)
        player = position.player.name.capitalize
        return Ending.of_variant(position) if variant_end?(position)
        return "#{player} to move" unless position.in_check?

        position.checkmate? ? "#{player} is checkmated" : "#{player} to move, in check"
      rescue InvalidPositionError
        "#{player} to move"
      end

      # A board that cannot be played has not ended.
      def variant_end?(position)
        position.variant != :standard && position.variant_end?
      rescue InvalidPositionError
        false
      end

      # @return [String, nil] such as "Three-check", or nil for standard chess
      def variant(position) = (Variant.title(position.variant) unless position.variant == :standard)

      # Such as "White: king e1, pawns a2 b2. Black: king e8."
      def pieces(position)
        squares = Squares.pieces(position).group_by(&:last).transform_values { |pairs| pairs.map(&:first).sort }
        { 'White' => :upcase, 'Black' => :downcase }.map do |player, cased|
          groups = PIECE_NAMES.filter_map do |letter, name|
            found = squares[letter.public_send(cased)]
            "#{name}#{'s' if found.size > 1} #{found.join(' ')}" if found
          end
          "#{player}: #{groups.empty? ? 'no pieces' : groups.join(', ')}."
        end.join(' ')
      end

      # Such as "Anderssen – Kieseritzky".
      def title(game) = names(game).map { Markup.isolate(_1) }.join(' – ')

      # The name of a study's chapter, or else the two players, or else the event.
      def names(game)
        chapter = chapter(game)
        return [chapter] if chapter

        tags = known_tags(game)
        return [tags.fetch('Event', 'Chess game')] unless tags.key?('White') || tags.key?('Black')

        %w[White Black].map { |side| tags.fetch(side, side) }
      end

      # Lichess's older exports have the name only in the event, after the study's.
      def chapter(game)
        tags = known_tags(game)
        tags.fetch('ChapterName') { tags['Event']&.[](/: (.+)/, 1) if tags['Site']&.include?('lichess.org/study/') }
      end

      # @return [Symbol, nil] the side that the `Orientation` tag puts at the bottom
      def orientation(game) = { 'white' => :white, 'black' => :black }[tag(game, 'Orientation')&.strip&.downcase]

      # A known tag, by its name in any case.
      def tag(game, name) = Game.setup_tag(known_tags(game), name)

      # The tags as UTF-8, without those that only say "unknown".
      def known_tags(game)
        tags = (game.tags || {}).to_h { |name, value| [Text.utf8(name.to_s), Text.utf8(value.to_s)] }
        tags.reject { |_, value| value.match?(/\A[-?.\s]*\z/) }
      end
    end
  end
end
