# frozen_string_literal: true

module PGN
  class Tree
    # Gathers what several games say about the same moves. Comments are joined once, at the end, so that
    # a move which every game comments on costs no more for the last game than for the first.
    class Notes
      def initialize
        @comments = {}.compare_by_identity
        @starting_comments = {}.compare_by_identity
        @game_comment = MergedComment.new
        @waiting = []
      end

      # Adds the notes of `other` to those of `move`.
      def add(move, other)
        gather(@comments, move, move.comment, other.comment) if other.comment
        gather(@starting_comments, move, move.starting_comment, other.starting_comment) if other.starting_comment
        return unless other.annotation

        move.annotation = [*move.annotation, *Nag.words(other.annotation)].uniq { |word| Nag.number(word) || word }
      end

      def add_game_comment(text) = offer(@game_comment, text)

      # Says that the game in hand is not one that was merged before.
      def new_game! = @new_game = true

      # A game whose moves and words are all there has been merged before, even where its sentences can no longer
      # be told apart.
      def end_game
        if @new_game || !@waiting.all? { |merged, prose| merged.contains?(prose) }
          @waiting.each { |merged, prose| merged.add_prose(prose) }
        end
        @waiting.clear
        @new_game = false
      end

      def game_comment = @game_comment.text

      def write
        @comments.each { |move, merged| move.comment = merged.text }
        @starting_comments.each { |move, merged| move.starting_comment = merged.text }
      end

      private

      def gather(table, move, own, text)
        offer(table[move] ||= MergedComment.new.tap { |merged| merged.add(own) }, text) unless text == own
      end

      def offer(merged, text)
        return if text.nil? || text == ''

        new_game! if merged.empty?
        prose = merged.add(text)
        @waiting << [merged, prose] if prose
      end
    end
  end
end
