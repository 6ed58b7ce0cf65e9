# frozen_string_literal: true

module PGN
  # Pieces on squares, with no rules: any arrangement can be built and changed.
  #
  # A square is a name (`"e4"`), a file and a rank from 0, or a 0x88 index (`rank * 16 + file`).
  class Board
    # The starting {#squares}.
    START = 'RNBQKBNR'.chars.map { |piece| [-piece, 'P', nil, nil, nil, nil, 'p', -piece.downcase].freeze }.freeze

    UNICODE_PIECES = 'kqrbnpKQRBNP'.chars.zip('♚♛♜♝♞♟♔♕♖♗♘♙'.chars.each(&:freeze)).to_h.merge(nil => '_').freeze

    # The name at each 0x88 index, which is nil off the board.
    NAMES = Arguments::SQUARE_NAMES.each_slice(8).flat_map { |rank| rank + Array.new(8) }.freeze
    INDICES = NAMES.each_index.select { |index| NAMES[index] }.freeze
    private_constant :NAMES, :INDICES

    # By 0x88 index: the indices that the piece attacks from there, or nil off the board.
    KNIGHT_ATTACKS, KING_ATTACKS = %w[N K].map do |piece|
      NAMES.map do |name|
        next unless name

        targets = Native::Bitboard.names(Native::Bitboard.attacks(piece, Arguments.square(name), 0))
        targets.map { |target| INDICES[Arguments.square(target)] }.sort.freeze
      end.freeze
    end

    # @return [Array<Array<String, nil>>] by `[file][rank]`; changes to it change the board
    attr_reader :squares

    def self.start = new(START)

    # @param squares [Array<Array<String, nil>>] by `[file][rank]`, which is copied
    def initialize(squares)
      self.squares = squares
    end

    def squares=(squares)
      Native::Board.field(Arguments.instance(squares, Array))
      @squares = squares.map(&:dup)
    end

    # @return [String, nil] the piece at `at("e4")` or `at(4, 3)`
    def at(square, rank = nil)
      return at_index(index_of(square)) if rank.nil?

      file = Arguments.instance(square, Integer)
      squares[file][rank] if Arguments.instance(rank, Integer).between?(0, 7) && file.between?(0, 7)
    end

    # Puts a piece on a square, or with nil empties it.
    def update(square, piece) = update_index(index_of(square), piece)

    # @param changes [Hash{String => String, nil}] pieces by square name
    def change!(changes) = apply!(Arguments.instance(changes, Hash).transform_keys { |square| index_of(square) })

    # @return [Array(Integer, Integer)] file and rank: `[4, 3]` for e4
    def coordinates_for(square) = Arguments.square(square).divmod(8).reverse

    # @return [String] `"e4"` for `[4, 3]`
    def position_for(coordinates)
      Arguments.refuse(coordinates, 'a file and a rank') unless Arguments.instance(coordinates, Array).size == 2
      coordinates.each { |number| Arguments.whole_number(number, 0..7, 'a file or rank: a whole number from 0 to 7') }
      square_name(index_for(*coordinates))
    end

    def index_of(square) = INDICES[Arguments.square(square)]

    def index_for(file, rank) = (Arguments.instance(rank, Integer) * 16) + Arguments.instance(file, Integer)

    def on_board?(index) = index.is_a?(Integer) && index.nobits?(~0x77)

    # @return [String] the name of a 0x88 index
    def square_name(index) = on_board?(index) ? +NAMES[index] : Arguments.refuse(index, 'the 0x88 index of a square')

    # @return [String, nil] the piece there; nil off the board too
    def at_index(index) = (squares[index & 7][index >> 4] if on_board?(index))

    def update_index(index, piece) = apply!(index => piece)

    # Makes all of the changes, or if one is wrong none.
    #
    # @param changes [Hash{Integer => String, nil}] pieces by 0x88 index
    def apply!(changes)
      check(changes)
      changes.each { |index, piece| squares[index & 7][index >> 4] = piece }
      self
    end

    # @return [String] the first field of a FEN
    def fen_board_string = Native::Board.field(squares)

    def ==(other) = other.is_a?(Board) && squares == other.squares
    alias eql? ==

    def hash = squares.hash

    # @return [String] eight rows of FEN letters and dots, with White at the bottom
    def to_ascii = squares.transpose.reverse.map { |rank| rank.map { |piece| piece || '.' }.join(' ') }.join("\n")

    # Eight rows of figurines, with White at the bottom.
    def inspect = squares.transpose.reverse.map { |rank| UNICODE_PIECES.values_at(*rank).join(' ') }.join("\n")

    def freeze
      squares.each(&:freeze).freeze
      super
    end

    # @api private
    def encode_with(coder)
      coder['pieces'] = fen_board_string
    end

    # @api private
    def init_with(coder)
      @squares = Native::Board.squares(Text.utf8(coder['pieces']))
    end

    private

    def check(changes)
      Arguments.instance(changes, Hash).each do |index, piece|
        square_name(index)
        Arguments.piece(piece) unless piece.nil?
      end
    end

    def initialize_copy(_original)
      @squares = squares.map(&:dup)
    end
  end
end
