# frozen_string_literal: true

module PGN
  class Game
    # The result, which the `Result` tag also states.
    #
    # The tags are a plain `Hash` that may be edited at any time. So the game remembers what the tag said when
    # the result was last given, and once the tag says something else, the tag is the later word.
    module Result
      # @return [String, nil] `1-0`, `0-1`, `1/2-1/2` or `*`. It follows the `Result` tag
      def result
        given = defined?(@result) ? @result : @result = @source&.result
        return given if !@tags || (given && tags['Result'] == given)

        (tag = result_tag).nil? || tag == given ? given : result_between(given, tag)
      end

      # Sets the `Result` tag too. `nil` removes both.
      def result=(result)
        refuse_if_frozen
        write_result_tag(result.nil? ? nil : named_result(result) || result.to_s)
        keep_result(result)
      end

      private

      def result_between(given, tag)
        tagged = named_result(tag)
        return tagged || (given && '*') unless tag == earlier_result_tag

        given.nil? || given == '*' ? tagged || given : given
      end

      def result_tag = Game.setup_tag(tags, 'Result')

      def earlier_result_tag = defined?(@result_tag) ? @result_tag : Game.setup_tag(@source&.tags, 'Result')

      def named_result(text) = Native::Vocabulary.result(Text.utf8(text.to_s))

      # Leaves the tags as they are: a file or a stored game may contradict itself, and must come back whole.
      def keep_result(result)
        @result = result
        @result_tag = result_tag.dup
      end

      # Tags that name no result are written as they were given, and `*` yields to a tag.
      def start_with_result(result)
        return keep_result(result) if result.nil? || result == '*' || (@tags && result_tag.nil?)

        self.result = result
      end

      def write_result_tag(value)
        return if result_tag == value

        own_tags
        write_tag('Result', value)
      end

      # Under each key that spells the name. `nil` removes them.
      def write_tag(name, value)
        keys = @tags.keys.select { |key| name.casecmp?(key.to_s) }
        keys << name if keys.empty?
        keys.each { |key| value ? @tags[key] = value.dup : @tags.delete(key) }
      end
    end
    private_constant :Result
  end
end
