# frozen_string_literal: true

module PGN
  # The names of the variants, which the core knows.
  module Variant
    # The value of each one's `Variant` tag.
    TITLES = Ractor.make_shareable(Native::Variant.titles.to_h.transform_keys(&:to_sym))

    class << self
      # @param name [Symbol, String, nil] in any spelling that a `Variant` tag may have
      # @return [String, nil] as the native side takes it: `nil` for standard chess
      def native_name(name)
        return if name.nil? || name == :standard

        known, chess960 = Native::Variant.of_tag(Text.utf8(name.is_a?(Symbol) ? name.name : name))
        Arguments.refuse(name, "a variant: one of #{TITLES.keys.join(', ')}") if known.nil? || chess960
        known unless known == 'standard'
      end

      # @return [Symbol, nil] unless the tag names a variant that is not supported
      def of_tag(value) = Native::Variant.of_tag(Text.utf8(value.to_s))&.first&.to_sym

      # @param position [Position, FEN, String] a text shows its variant only by pockets or checks
      # @return [Symbol, nil] unless that is standard chess
      def of_position(position)
        return Native::Variant.shown_by(Text.utf8(position))&.to_sym if position.is_a?(String)

        position.variant if position.respond_to?(:variant) && position.variant != :standard
      end

      # A variant's tag cannot say Chess960 too, so the castling rights of its `FEN` tag do.
      def tagged_fen(position) = position.variant == :standard ? position.fen : position.as_json

      def title(variant) = TITLES.fetch(variant.to_sym)
    end
  end
  private_constant :Variant
end
