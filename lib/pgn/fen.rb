# frozen_string_literal: true

require_relative 'internal/four_fields'

module PGN
  # Forsyth-Edwards Notation, field by field. To go straight to a checked position, use {Position.from_fen}.
  class FEN
    include FourFields

    INITIAL = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1'

    ATTRIBUTES = %w[board board_string active castling en_passant halfmove fullmove].freeze
    private_constant :ATTRIBUTES

    # @return [String, nil]
    attr_reader :halfmove, :fullmove

    def self.start = new(INITIAL)

    # @param attributes [Hash] values for the accessors, by name
    def self.from_attributes(attributes)
      Arguments.instance(attributes, Hash).each_with_object(new) do |(name, value), fen|
        Arguments.refuse(name, "a field of a FEN: #{ATTRIBUTES.join(', ')}") unless ATTRIBUTES.include?(name.to_s)
        fen.public_send(:"#{name}=", value)
      end
    end

    # @raise [InvalidPositionError] if the board cannot be read
    def initialize(string = nil, chess960: false, variant: nil)
      @chess960 = true if chess960
      variant = Variant.native_name(variant)
      # Its pockets and checks stay as they are written here.
      @variant_fen = [Text.utf8(string || '8/8/8/8/8/8/8/8'), variant] if variant
      return if string.nil?

      fields = (variant ? variant_setup.standard_fen : Text.utf8(string)).split
      assign_four_fields(fields)
      @halfmove, @fullmove = fields.drop(4)
    end

    # @return [Symbol] as {Position#variant}
    def variant = @variant_fen&.last&.to_sym || :standard

    def halfmove=(plies)
      @halfmove = field(plies)
    end

    def fullmove=(number)
      @fullmove = field(number)
    end

    # @return [Position] with the fields as they are, even when it is not playable
    # @raise [InvalidPositionError] if a field cannot be read
    def to_position
      return position_with(halfmove, fullmove) unless @variant_fen

      Position.allocate.tap { |position| position.marshal_load([to_s, chess960?, variant]) }
    end

    # @return [String] all but the counters
    def to_epd = @variant_fen ? to_s.split[...-2].join(' ') : four_fields

    def to_s
      text = [four_fields, halfmove || (0 if fullmove), fullmove].compact.join(' ')
      @variant_fen && board ? variant_setup.fen_with(text) : text
    end

    private

    def variant_setup = Native::Setup.from_fen(@variant_fen.first, chess960?, @variant_fen.last)
  end
end
