# frozen_string_literal: true

module PGN
  class Tree
    # The prose of several comments, less each piece that another one plainly holds.
    #
    # PGN does not record where one merged comment ended and the next began. "good" is within "not good" but says
    # something else, so a piece is left out only where its two ends can be told. Each has a space at both ends.
    class MergedProse
      # Two words of one sentence.
      RUN_ON = /\A[[:alnum:],] [[:lower:]]\z/

      def initialize(pieces)
        @pieces = pieces
      end

      # @return [Array<String>] the pieces to write
      def kept
        return @pieces if @pieces.size < 2

        index = by_rarest_word
        @pieces - @pieces.flat_map do |whole|
          near = whole.split.uniq.flat_map { |word| index.fetch(word, []) }
          parts_of(whole, near.select { |other| other.size < whole.size && whole.include?(other) })
        end
      end

      private

      # Keeps the search short where every game comments on one move.
      def by_rarest_word
        counts = @pieces.flat_map(&:split).tally
        @pieces.group_by { |piece| piece.split.min_by { |word| counts[word] } }
      end

      # Those that make up whole sentences, alone or end to end.
      def parts_of(whole, pieces)
        spans = pieces.flat_map { |piece| spans_of(whole, piece) }
        opened = chained(spans.sort, 0, 1) { |from, _, piece| break_at?(whole, from) || repeat?(whole, from, piece) }
        chained(opened.sort_by { |_, to| -to }, 1, 0) { |_, to| break_at?(whole, to) }.map(&:last)
      end

      # The spans that the block accepts, and those that carry on from one.
      def chained(spans, near, far)
        reached = {}
        spans.select { |span| reached[span[far]] = true if reached[span[near]] || yield(span) }
      end

      def spans_of(whole, piece)
        at = -1
        spans = []
        spans << [at, at + piece.size - 1, piece] while (at = whole.index(piece, at + 1))
        spans
      end

      def break_at?(whole, space) = space.zero? || !RUN_ON.match?(whole[space - 1, 3])

      # An earlier merge has added it, so it is not added for ever.
      def repeat?(whole, from, piece) = whole[..from].end_with?(piece)
    end
  end
end
