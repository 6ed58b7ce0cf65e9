# frozen_string_literal: true

module PGN
  # Users' strings, whatever their encoding.
  module Text
    UNLABELLED = [Encoding::UTF_8, Encoding::BINARY, Encoding::US_ASCII].freeze

    module_function

    # The same text as valid UTF-8. Bytes that claim no better encoding are read as a game's are.
    def utf8(text)
      raise WrongTypeError, "expected a String, not #{text.class}" unless text.is_a?(String)
      return text if text.encoding == Encoding::UTF_8 && text.valid_encoding?
      return Native::Reader.decode(text) if UNLABELLED.include?(text.encoding)

      text.encode(Encoding::UTF_8, invalid: :replace, undef: :replace)
    rescue Encoding::ConverterNotFoundError
      utf8(text.b)
    end

    # A copy with single spaces between its words.
    def squeeze(text) = utf8(text).tr("\t\n\v\f\r\0", ' ').squeeze(' ').strip

    # Tidies each line with the block, and puts LF between them. Empty lines at either end go.
    def by_lines(text, &) = utf8(text).split(/\r\n?|\n/).map(&).join("\n").strip
  end
  private_constant :Text
end
