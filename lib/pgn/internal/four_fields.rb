# frozen_string_literal: true

module PGN
  # The four fields that {FEN} and {EPD} share, as strings. Only the board is checked before `to_position`.
  module FourFields
    # @return [Board, nil]
    attr_reader :board
    # @return [String, nil] `"w"` or `"b"`
    attr_reader :active

    def board=(board)
      @board = board && Arguments.instance(board, Board)
    end

    def active=(color)
      @active = field(color)
    end

    def castling=(rights)
      @castling = field(rights)
    end

    def en_passant=(square)
      @en_passant = field(square)
    end

    # @return [String] such as `"KQkq"`, or `"-"`
    def castling = @castling || '-'

    # @return [String] a square, or `"-"`
    def en_passant = @en_passant || '-'

    # @return [String, nil] the first field
    def board_string = board&.fen_board_string

    # @raise [InvalidPositionError] unless it is eight ranks of eight squares
    def board_string=(text)
      @board = Board.new(Native::Board.squares(Text.utf8(text)))
    end

    # Whether `KQkq` are read as in Chess960. The text alone does not say.
    def chess960? = @chess960 ? true : false

    def ==(other) = other.instance_of?(self.class) && to_s == other.to_s
    alias eql? ==

    def hash = to_s.hash

    def inspect = to_s

    private

    def initialize_copy(_original)
      @board = board.dup
    end

    def assign_four_fields(fields)
      raise InvalidPositionError, 'invalid position: the text is empty' if fields.empty?

      self.board_string, self.active, self.castling, self.en_passant = fields
    end

    def four_fields = [board_string, active || 'w', castling, en_passant].compact.join(' ')

    def position_with(halfmove, fullmove)
      raise InvalidPositionError, 'invalid position: there is no board' unless board

      Position.allocate.tap do |position|
        position.marshal_load(["#{four_fields} #{halfmove || 0} #{fullmove || 1}", chess960?])
      end
    end

    # A position's counters and its Array of rights are taken too.
    def field(value)
      text = Text.utf8(value.is_a?(Array) ? value.join : value.to_s)
      text unless text.empty?
    end
  end
  private_constant :FourFields
end
