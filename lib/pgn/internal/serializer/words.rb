# frozen_string_literal: true

module PGN
  class Serializer
    # Users' values as words of PGN: escaped where the format allows it, and refused where it does not.
    module Words
      TAG_NAME = /\A[A-Za-z0-9_][A-Za-z0-9_+#=:-]*\z/
      ANNOTATION = /\A(?:\$\d+|[!?]{1,2})\z/

      module_function

      # @return [Hash{String => String}] in UTF-8
      def tags(tags)
        return {} if tags.nil?
        raise WrongTypeError, "tags must be a Hash, not #{tags.class}" unless tags.is_a?(Hash)
        return tags if tags.all? { |name, value| Native::Vocabulary.plain_tag?(name, value) }

        tags.to_h do |name, value|
          name = Text.utf8(name.to_s)
          TAG_NAME.match?(name) ? [name, Text.utf8(value.to_s)] : refuse('tag name', name)
        end
      end

      def tag(name, value)
        unless Native::Vocabulary.plain_tag?(name, value)
          value = value.gsub(/["\\]/) { |mark| "\\#{mark}" }.gsub(/\r\n|[\x00\x0A-\x0D]/, ' ')
        end
        "[#{name} \"#{value}\"]\n"
      end

      def move(notation)
        return notation if Native::Vocabulary.san?(notation)

        notation = MoveText.normalize_castling(Text.utf8(notation.to_s))
        Native::Vocabulary.move?(notation) ? notation : refuse('move', notation)
      end

      def annotation(annotation)
        text = annotation.is_a?(Integer) ? "$#{annotation}" : Text.utf8(annotation.to_s)
        ANNOTATION.match?(text) ? text : "$#{Native::Vocabulary.glyph_nag(text) || refuse('annotation', text)}"
      end

      def result(result)
        result = Text.utf8(result.to_s)
        result.empty? ? '*' : Native::Vocabulary.result(result) || refuse('result', result)
      end

      def refuse(kind, text)
        raise InvalidArgumentError, "PGN cannot hold the #{kind} #{text[0, 80].inspect}"
      end
    end
    private_constant :Words
  end
end
