# frozen_string_literal: true

module PGN
  class Tree
    # Gathers what several games say about the same moves. Comments are joined once, at the end, so that
    # a move which every game comments on costs no more for the last game than for the first.
    class Notes
      # Stands before the first move, and holds the game's comment.
      attr_reader :head

      def initialize
        @head = MoveText.new('')
        @comments = {}.compare_by_identity
        @starting_comments = {}.compare_by_identity
        @within_lines = {}.compare_by_identity
        @origins = {}
      end

      # @param origins [Hash, nil] what {#origins} gave, if the game came from a merge
      def add_game(comment, origins)
        @origins.merge!(origins) if origins
        add_comment(@head, comment)
      end

      # Adds the comment and the annotations of `other` to those of `move`.
      def add(move, other)
        add_comment(move, other.comment)
        return unless other.annotation

        move.annotation = [*move.annotation, *Nag.words(other.annotation)].uniq { |word| Nag.number(word) || word }
      end

      # @param before [MoveText, nil] what `move` follows, unless it begins a variation
      def add_start(move, before, text)
        before ? (@within_lines[move] ||= [before, []]).last << text : add_starting_comment(move, text)
      end

      def write
        @within_lines.each do |move, (before, texts)|
          move.starting_comment = nil
          comment_of(before).take_back(texts.uniq).each { |text| add_starting_comment(move, text) }
        end
        @comments.each { |move, merged| move.comment = merged.text }
        @starting_comments.each { |move, merged| move.starting_comment = merged.text }
      end

      # @return [Hash{String => Array<String>}, nil] the pieces that each joined prose among `moves` was made of
      def origins(moves)
        return if @origins.empty?

        texts = [@head.comment]
        Walk.each_line(moves, nil) do |line, _, walk|
          line.each do |move|
            texts << move.comment << move.starting_comment
            walk.branch(move) { nil } if move.variations?
          end
        end
        texts.compact.to_h { |text| MergedComment.prose(text).then { |prose| [prose, @origins[prose]] } }.compact
      end

      private

      def add_comment(move, text)
        comment_of(move).add(text) if text && text != move.comment
      end

      def add_starting_comment(move, text)
        return if text.nil? || text == move.starting_comment

        (@starting_comments[move] ||= MergedComment.new(@origins).add(move.starting_comment)).add(text)
      end

      def comment_of(move) = @comments[move] ||= MergedComment.new(@origins).add(move.comment)
    end
  end
end
