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
    def initialize(string = nil, chess960: false)
      @chess960 = true if chess960
      return if string.nil?

      fields = Text.utf8(string).split
      assign_four_fields(fields)
      @halfmove, @fullmove = fields.drop(4)
    end

    def halfmove=(plies)
      @halfmove = field(plies)
    end

    def fullmove=(number)
      @fullmove = field(number)
    end

    # @return [Position] with the fields as they are, even when it is not playable
    # @raise [InvalidPositionError] if a field cannot be read
    def to_position = position_with(halfmove, fullmove)

    # @return [String] the first four fields
    def to_epd = four_fields

    def to_s = [four_fields, halfmove || (0 if fullmove), fullmove].compact.join(' ')
  end
end
