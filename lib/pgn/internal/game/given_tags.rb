# frozen_string_literal: true

module PGN
  class Game
    # A caller's Hash of tags may serve other games too, so a game writes its result into a copy. The caller may
    # still edit the Hash, and the copy follows those edits.
    module GivenTags
      private

      def take_tags(tags)
        @given_tags &&= nil
        @shared_tags = true
        @tags = tags.nil? || !tags.frozen? ? tags : tags.dup.transform_values!(&:dup)
      end

      # Makes `@tags` safe to write to.
      def own_tags
        current = tags
        @given_tags = [current, current.dup] if current && !@given_tags && @shared_tags
        @tags = (current || {}).dup if @shared_tags || current.nil? || current.frozen?
        @shared_tags = false
      end

      def follow_given_tags
        given, seen = @given_tags
        return if given == seen || @tags.frozen?

        (seen.keys - given.keys).each { |name| @tags.delete(name) }
        given.each { |name, value| @tags[name] = value unless seen.key?(name) && seen[name] == value }
        @given_tags = [given, given.dup]
      end
    end
    private_constant :GivenTags
  end
end
