# frozen_string_literal: true

module PGN
  # Users' strings, whatever their encoding.
  module Text
    UNLABELLED = [Encoding::UTF_8, Encoding::BINARY, Encoding::US_ASCII].freeze

    module_function

    # The same text as valid UTF-8. Bytes that claim no better encoding are taken for Windows-1252.
    def utf8(text)
      raise WrongTypeError, "expected a String, not #{text.class}" unless text.is_a?(String)
      return text if text.encoding == Encoding::UTF_8 && text.valid_encoding?

      source = text.encoding
      if UNLABELLED.include?(source)
        relabelled = text.dup.force_encoding(Encoding::UTF_8)
        return relabelled if relabelled.valid_encoding?

        source = Encoding::Windows_1252
      end
      text.encode(Encoding::UTF_8, source, invalid: :replace, undef: :replace)
    rescue Encoding::ConverterNotFoundError
      utf8(text.b)
    end

    # A copy with single spaces between its words.
    def squeeze(text) = utf8(text).tr("\t\n\v\f\r\0", ' ').squeeze(' ').strip
  end
  private_constant :Text
end
