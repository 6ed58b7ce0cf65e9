# frozen_string_literal: true

module PGN
  # The line breaks that a game's comments were written with.
  #
  # A comment is read as one line. Its breaks stay in the game's source, and are looked up here by the comment's
  # words. So they cost a reader nothing, are stored with the game, and never outlive the words that they parted.
  class LineBreaks
    def initialize(game)
      @by_comment = {}
      @by_prose = {}
      written_comments(game).each do |written|
        @by_comment[Text.squeeze(written)] ||= written
        @by_prose[Tree::Commands.prose(written)] ||= Text.by_lines(written) { Tree::Commands.prose(_1) }
      end
    end

    # @return [String] the comment with its breaks. Its commands may have changed since it was read
    def restore(comment)
      comment = Text.utf8(comment)
      return comment if @by_comment.empty?

      @by_comment.fetch(comment) do
        prose = Tree::Commands.prose(comment)
        written = prose && @by_prose[prose]
        written && Text.squeeze(written) == prose ? comment.sub(prose) { written } : comment
      end
    end

    private

    # A game that was stored has only the text of its source. If that no longer reads, its comments stay on one line.
    def written_comments(game)
      source = game.__send__(:native_source) || (PGN.parse(game.pgn).first&.__send__(:native_source) if game.pgn)
      source ? source.comments_with_line_breaks : []
    rescue Error
      []
    end
  end
end
