# frozen_string_literal: true

module PGN
  # Included in every error of the gem, so that `rescue PGN::Error` catches them all.
  module Error; end

  # An argument that the gem cannot use.
  class InvalidArgumentError < ArgumentError
    include Error
  end

  # An argument of the wrong class.
  class WrongTypeError < TypeError
    include Error
  end

  # A move that cannot be played. The message gives the move, the reason and the FEN.
  class IllegalMoveError < InvalidArgumentError; end

  # A move that more than one piece could make.
  class AmbiguousMoveError < IllegalMoveError; end

  # A FEN that cannot be read, or a position that cannot be played. The message gives every reason.
  class InvalidPositionError < InvalidArgumentError; end

  # A mistake in the text of a query. The message shows the line, with a caret under the place.
  class QueryError < InvalidArgumentError
    # @return [Integer, nil] from 1
    attr_reader :line, :column

    def initialize(message = nil, line = nil, column = nil)
      super(message)
      @line = line
      @column = column
    end
  end

  # Input that cannot be read, with its place.
  class ParseError < StandardError
    include Error

    # @return [String] the message without its place
    attr_reader :reason
    # @return [String, nil] the text of the bad game
    attr_reader :source
    attr_reader :path, :line, :column, :game_number
    # @api private
    # The game's offset in the input, and its bytes as written if all of them were held.
    attr_accessor :offset, :bytes

    # @api private
    # What {#partial_game} is built from: the arguments of `Native::Reader.partial_game`.
    attr_writer :remains
    # @api private
    attr_writer :repaired

    # @api private
    # @param options [Array] the native reader's
    def self.from_native(fields, path, options)
      reason, kind, (line, column, game_number, offset), source, bytes, whole = fields
      type = { limit: LimitError, warning: ParseWarning, loss: ParseWarning }.fetch(kind, ParseError)
      type.new(reason, path:, line:, column:, game_number:, source:).tap do |error|
        error.offset = offset
        error.bytes = bytes if whole
        error.remains = [bytes, whole, *options] if bytes
        error.loss = true if kind == :loss
        error.repaired = true if kind == :repaired
      end
    end

    def initialize(reason = 'cannot be read', path: nil, line: nil, column: nil, game_number: nil, source: nil)
      @reason = reason
      @path = path
      @line = line
      @column = column
      @game_number = game_number
      @source = source
      place = [path && Text.utf8(path.to_s), line, column].compact.join(':')
      super([(place unless place.empty?), ("game #{game_number}" if game_number), label, reason].compact.join(': '))
    end

    # Whether {PGN.format} has kept the game all the same, as `repair: true` asks.
    def repaired? = @repaired ? true : false

    # The readable part of the bad game: its tags, and its moves, comments and variations up to the first fault.
    # Every move of it is legal. Each call builds a new game.
    # @return [Game, nil] `nil` if nothing was readable, or the game has no position to start from
    def partial_game
      native = @remains && Native::Reader.partial_game(*@remains) or return

      # A game that stayed tied to its source would give the bad text as its own.
      read = Game.from_native(native, path)
      Game.new(read.moves, read.tags, read.result, nil, read.comment)
    end

    private

    def label = nil
  end

  # What 2.0 programs rescue.
  UnconsumedInputError = ParseError

  # A game past `max_game_bytes:` or `max_depth:`.
  class LimitError < ParseError; end

  # A guess that the reader made, or text that it passed over, in input that it did not refuse.
  # It goes to `on_warning:`.
  class ParseWarning < ParseError
    # @api private
    # Whether moves or games may be missing from what was read.
    attr_accessor :loss

    private

    def label = 'warning'
  end

  # A node that is no longer in its game.
  class DetachedNodeError < StandardError
    include Error
  end

  # An engine that is missing, mute, dead or late.
  class EngineError < StandardError
    include Error
  end

  # A tablebase file that a probe needs and no folder holds.
  class MissingTableError < StandardError
    include Error
  end

  # A book, table or database that is empty, truncated or malformed.
  class CorruptFileError < StandardError
    include Error
  end

  # A book, a database or a set of tables that is used after `close`.
  class ClosedError < IOError
    include Error
  end

  # A fault in the native core, which is worth reporting.
  class InternalError < StandardError
    include Error
  end
end
