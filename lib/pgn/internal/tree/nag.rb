# frozen_string_literal: true

module PGN
  class Tree
    # Numeric annotation glyphs, and the six that have a traditional spelling.
    module Nag
      SUFFIXES = Native::Vocabulary.suffix_nags.to_h.freeze

      module_function

      # @return [Integer, nil] what an annotation means
      def number(word)
        SUFFIXES.fetch(word) do
          text = spelled(word)
          text[/\A\$(\d+)\z/, 1]&.to_i || Native::Vocabulary.glyph_nag(text)
        end
      end

      # New strings for a move's annotations. As `to_pgn` does, it takes numbers, and one that is in no Array.
      def words(annotation) = annotation && Array(annotation).map { |word| spelled(word).dup }

      def spelled(word) = word.is_a?(Integer) ? "$#{word}" : Text.utf8(word.to_s)

      def word(nag)
        number = nag.is_a?(String) ? number(nag) : nag
        return "$#{number}" if number.is_a?(Integer) && number.between?(0, 255)

        raise InvalidArgumentError, "a NAG is a whole number from 0 to 255, not #{nag.inspect}"
      end
    end
  end
end
