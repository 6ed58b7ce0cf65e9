# frozen_string_literal: true

require_relative 'reader'

module PGN
  class EPD
    # Reads the same files as a variant's positions. An {EPD} cannot hold one, so the operations are passed over.
    class VariantReader < Reader
      # The counters, and Three-check's checks in either form.
      NUMBERS = /\A[\d+]+\z/

      def initialize(variant:, on_warning:)
        super(chess960: false, on_error: :raise, on_warning:)
        @variant = variant
      end

      private

      def read(text)
        words = text[/[^;]*/].split
        Position.from_fen([*words.shift(4), *words.take_while { NUMBERS.match?(_1) }].join(' '), variant: @variant)
      end
    end
    private_constant :VariantReader
  end
end
