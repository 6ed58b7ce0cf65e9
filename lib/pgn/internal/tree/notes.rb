# frozen_string_literal: true

module PGN
  class Tree
    # Gathers what several games say about the same moves. Comments are joined once, at the end, so that
    # a move which every game comments on costs no more for the last game than for the first.
    class Notes
      # `texts` is a Hash used as an ordered set.
      def self.collect(texts, text)
        texts[Text.utf8(text)] = true unless text.nil? || text == ''
        texts
      end

      def self.join(texts) = texts.empty? ? nil : texts.keys.join(' ')

      def initialize
        @comments = {}.compare_by_identity
        @starting_comments = {}.compare_by_identity
      end

      # Adds the notes of `other` to those of `move`.
      def add(move, other)
        gather(@comments, move, move.comment, other.comment) if other.comment
        gather(@starting_comments, move, move.starting_comment, other.starting_comment) if other.starting_comment
        return unless other.annotation

        move.annotation = [*move.annotation, *Nag.words(other.annotation)].uniq { |word| Nag.number(word) || word }
      end

      def write
        @comments.each { |move, texts| move.comment = Notes.join(texts) }
        @starting_comments.each { |move, texts| move.starting_comment = Notes.join(texts) }
      end

      private

      def gather(table, move, own, text) = Notes.collect(table[move] ||= Notes.collect({}, own), text)
    end
  end
end
