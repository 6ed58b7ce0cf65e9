# frozen_string_literal: true

module PGN
  module Render
    # A comment's prose, with the line breaks that its author meant.
    #
    # Most programs also break lines just to keep them short. So a single break counts only after a sentence or
    # before an item of a list, while an empty line always parts two paragraphs.
    class Paragraphs
      AFTER_SENTENCE = /(?<=[\p{L}\p{M})"”»][.!?:…。]|[a-h][1-8][.:]|[+#%][.:]|\d{4}\.)\n/
      # A whole word after the number tells an item from a move.
      BEFORE_ITEM = /\n(?=[-–*•] |\d+\) |\d\d?\. \p{L}{2,}(?![\p{L}\d:-]))/
      MEANT_BREAK = Regexp.union(AFTER_SENTENCE, BEFORE_ITEM).freeze

      def initialize(game)
        @line_breaks = LineBreaks.new(game)
      end

      # @return [String, nil] with LF between lines, and two between paragraphs
      def of(comment)
        prose = Tree::Commands.prose(comment)
        return prose unless prose && (written = @line_breaks.restore(comment)).match?(/[\r\n]/)

        text = Text.by_lines(written) { Text.squeeze(_1) }.split(/\n{2,}/).filter_map { lines_of(_1) }.join("\n\n")
        # They differ if a break has cut a command in two.
        Text.squeeze(text) == prose ? text : prose
      end

      private

      def lines_of(paragraph)
        lines = paragraph.split(MEANT_BREAK).filter_map { Tree::Commands.prose(_1) }
        lines.join("\n") unless lines.empty?
      end
    end
  end
end
