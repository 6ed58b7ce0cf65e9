# frozen_string_literal: true

module PGN
  class Game
    # The arguments of `Game.new`, by position or as keywords.
    module Construction
      KEYWORDS = %i[moves tags result pgn comment].freeze
      NO_MOVES = [].freeze
      private_constant :KEYWORDS, :NO_MOVES

      private

      def assign(moves, tags, result, pgn, comment)
        raise WrongTypeError, "tags must be a Hash, not #{tags.class}" unless tags.nil? || tags.is_a?(Hash)

        take_tags(tags)
        self.moves = moves
        start_with_result(result)
        @pgn = pgn
        @comment = MoveText.clean_text(comment)
      end

      def assign_keywords(given, keywords)
        moves, tags, result, pgn, comment = KEYWORDS.zip(given).map do |name, value|
          next value unless keywords.key?(name)

          [nil, []].include?(value) ? keywords[name] : raise(InvalidArgumentError, "#{name} was given twice")
        end
        named_tags = keywords.except(*KEYWORDS)
        tags = Arguments.instance(tags || {}, Hash).merge(named_tags) unless named_tags.empty?
        assign(moves, tags, result, pgn, comment)
        self.result = result if keywords[:result]
        own_tags unless @tags
      end
    end
    private_constant :Construction
  end
end
