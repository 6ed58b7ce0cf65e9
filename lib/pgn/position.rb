# frozen_string_literal: true

require_relative 'internal/arguments'
require_relative 'internal/json_form'
require_relative 'internal/variant'
require_relative 'position/attacks'
require_relative 'position/endings'
require_relative 'position/moves'
require_relative 'position/picture'
require_relative 'position/pieces'
require_relative 'position/storage'
require_relative 'position/variants'

module PGN
  # The pieces, the player to move, and the rights and counters that a FEN holds.
  #
  # A position is a handle on an immutable native value, until something takes its board or changes a field.
  # From then on its `Fields` are the truth.
  class Position
    PLAYERS = %i[white black].freeze
    CASTLING = %w[K Q k q].freeze

    # What a pattern may ask for, and the method that answers.
    PATTERN_KEYS = { fen: :fen, player: :player, castling: :castling, en_passant: :en_passant, halfmove: :halfmove,
                     fullmove: :fullmove, chess960: :chess960?, material: :material, in_check: :in_check?,
                     checkmate: :checkmate?, stalemate: :stalemate?, outcome: :outcome,
                     variant: :variant }.freeze
    private_constant :PATTERN_KEYS

    autoload :Builder, "#{__dir__}/position/builder"
    autoload :Fields, "#{__dir__}/internal/position/fields"
    private_constant :Fields

    include Attacks
    include Endings
    include Moves
    include Picture
    include Pieces
    include Storage
    include Variants
    include JSONForm

    class << self
      # @param variant [Symbol, String, nil] such as `:atomic`; by default standard chess
      # @return [Position] the starting position
      def start(variant: nil) = from_native(Native::Position.start(Variant.native_name(variant)))

      # Reads FEN, X-FEN or Shredder-FEN. Missing counters are filled in, and stale rights are dropped.
      #
      # @param fen [String, FEN]
      # @param chess960 [Boolean] read `KQkq` as the outermost rooks; a castling field with files implies it
      # @param variant [Symbol, String, nil] as for {.start}
      # @raise [InvalidPositionError] with every reason why it cannot be played
      def from_fen(fen, chess960: false, variant: nil)
        if !fen.is_a?(String) && fen.is_a?(FEN)
          return from_fen(fen.to_s, chess960: chess960 || fen.chess960?, variant: variant || fen.variant)
        end

        from_native(Native::Position.from_fen(Text.utf8(fen), chess960, variant && Variant.native_name(variant)))
      end

      # @param number [Integer] Scharnagl's, from 0 to 959; the standard array is 518
      # @return [Position] a Chess960 starting position
      def chess960(number)
        Arguments.whole_number(number, 0..959, 'a Chess960 position number: a whole number from 0 to 959')
        from_native(Native::Position.chess960_start(number))
      end

      # Sets a position up on an empty board. It need not be playable: ask {#problems}.
      #
      # @yieldparam builder [Builder]
      def build(chess960: false, variant: nil)
        builder = Builder.new(chess960:, variant:)
        yield builder if block_given?
        builder.to_position
      end

      # @api private
      def from_native(native) = allocate.__send__(:hold, native)
    end

    # Any board will do: an unplayable one raises only when it is asked for moves.
    def initialize(board, player, castling = CASTLING.dup, en_passant = nil, halfmove = 0, fullmove = 1,
                   chess960: false, variant: nil)
      @native = nil
      extras = Fields.fresh_extras(variant, chess960)
      @fields = Fields.new(board:, player:, castling:, en_passant:, halfmove:, fullmove:, chess960:, extras:)
    end

    # @api private
    # @return [Native::Position] the position as it is now
    # @raise [InvalidPositionError] unless it is playable
    def native = @native || @fields.native

    # @return [Board] changes to it change this position
    def board = fields.board

    # @return [Array<String>] the letters of FEN's castling field; changes to it change this position
    def castling = fields.castling

    # @return [Symbol] `:white` or `:black`
    def player
      return @fields.player unless @native

      @native.white_to_move? ? :white : :black
    end

    # @return [String, nil] the square that a pawn has just passed, whether or not it can be captured
    def en_passant = (@native || @fields).en_passant

    # @return [Integer] the plies since the last capture or pawn move
    def halfmove = (@native || @fields).halfmove

    # @return [Integer] the number of the move to be played
    def fullmove = (@native || @fields).fullmove

    # @param board [Board]
    def board=(board)
      edit.board = board
    end

    # @param color [Symbol, String]
    def player=(color)
      edit.player = color
    end

    # @param rights [Array<String>, String, nil]
    def castling=(rights)
      edit.castling = rights
    end

    # @param square [String, nil]
    def en_passant=(square)
      edit.en_passant = square
    end

    # @param plies [Integer]
    def halfmove=(plies)
      edit.halfmove = plies
    end

    # @param number [Integer]
    def fullmove=(number)
      edit.fullmove = number
    end

    def chess960? = setup.chess960?

    # @return [Symbol] the player who is not to move
    def next_player = player == :white ? :black : :white

    # @return [String] `'w'` or `'b'`
    def mover_color = player == :white ? 'w' : 'b'

    # @return [String] `'w'` or `'b'`
    def opponent_color = player == :white ? 'b' : 'w'

    # @return [String] all six fields, with any pockets or checks; X-FEN in Chess960
    def fen = (@native || @fields).fen
    alias to_s fen

    # @return [String] a FEN whose castling rights are their rooks' files, such as `HAha`
    def shredder_fen = setup.shredder_fen

    # @return [String] the FEN; in Chess960 Shredder-FEN, whose rights {.from_fen} reads without being told
    def as_json(_options = nil) = chess960? ? shredder_fen : fen

    # For `case position in { player: :white, checkmate: true }`. An unplayable position has no endings to match.
    # @return [Hash{Symbol => Object}]
    def deconstruct_keys(keys)
      (keys ? PATTERN_KEYS.slice(*keys) : PATTERN_KEYS).each_with_object({}) do |(key, question), found|
        found[key] = public_send(question)
      rescue InvalidPositionError
        next
      end
    end

    # @return [FEN]
    def to_fen = FEN.new(fen, chess960: chess960?, variant:)

    # @return [String] four FEN fields, with en passant only if it is legal: the same for equal positions
    def key = setup.key

    # @return [Integer] a 64-bit hash of what {#key} holds
    def zobrist = setup.zobrist
    alias hash zobrist

    # Whether the two count as one position for repetition, which ignores the counters.
    def ==(other) = other.is_a?(Position) && setup.same_position?(other.setup)
    alias eql? ==

    # @return [Array<Symbol>] every fault of the set-up. With only stale rights, it can still be played
    def problems
      setup.problems.map(&:to_sym)
    rescue InvalidPositionError
      [:unreadable_field]
    end

    # Whether there are no {#problems}.
    def valid? = problems.empty?

    # @return [Opening, nil] the name of this very position, in standard chess
    def opening = (Native::Openings.of_position(native)&.then { |fields| Opening.new(*fields) } if valid?)

    def inspect = "\n#{(@native ? Board.new(@native.squares) : board).inspect}"

    protected

    # What answers the questions that need no legal position.
    def setup = @native || @fields.setup

    private

    def hold(native)
      @native = native
      self
    end

    def fields = @fields || (frozen? ? Fields.of(@native).freeze : edit)

    def edit
      @fields ||= Fields.of(@native)
      @native = nil
      @fields
    end
  end
end
