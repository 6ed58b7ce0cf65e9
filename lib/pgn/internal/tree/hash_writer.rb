# frozen_string_literal: true

module PGN
  class Tree
    # Writes the stored form of a game. Variations are listed once, at the top, and moves name them by index,
    # so that the nesting is the same for any game: JSON libraries refuse a depth of over 100.
    module HashWriter
      class << self
        def call(game)
          lines = [[]]
          Walk.each_line(Arguments.moves_of(game), 0) do |moves, number, walk|
            moves.each do |move|
              lines[number] << entry(move)
              numbers = move.variations? ? walk.branch(move) { (lines << []).size - 1 } : []
              lines[number].last[:variations] = numbers.map(&:pred) unless numbers.empty?
            end
          end
          { **header(game), moves: lines.first, variations: lines.drop(1) }
        end

        private

        def header(game)
          tags = game.tags.to_h { |name, value| [text(name.to_s), text(value.to_s)] } if game.tags
          { tags: tags || {}, result: text(game.result), comment: text(game.comment) }
        end

        def entry(move)
          { notation: text(move.to_s), annotation: Nag.words(move.annotation),
            comment: text(move.comment), starting_comment: text(move.starting_comment) }.compact
        end

        def text(value) = value && Text.utf8(value.to_s).dup
      end
    end
  end
end
