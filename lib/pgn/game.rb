# frozen_string_literal: true

require_relative 'game/conversions'
require_relative 'game/pictures'
require_relative 'game/endings'
require_relative 'internal/cache_lock'
require_relative 'internal/game/construction'
require_relative 'internal/game/freezing'
require_relative 'internal/game/given_tags'
require_relative 'internal/game/handed_out'
require_relative 'internal/game/result'
require_relative 'internal/game/taking_back'
require_relative 'internal/json_form'
require_relative 'internal/position_cache'
require_relative 'game/storage'
require_relative 'location'

module PGN
  # One game: its tags, its moves with their variations, and its result.
  #
  # A game that was read builds each part from its source on first use. From then on the part is the truth.
  class Game
    include Conversions
    include JSONForm
    include Pictures
    include Endings
    include Storage
    include Construction
    include GivenTags
    include HandedOut
    include Result
    include TakingBack
    include Freezing

    attr_writer :pgn, :comment

    # @api private
    def self.from_native(source, path) = allocate.__send__(:adopt, source, path)

    # @api private
    # The reader takes `FEN`, `Variant` and `Result` in any case, so the game must too.
    def self.setup_tag(tags, name)
      tags&.fetch(name) do
        tags.each { |other, value| return value if name.casecmp(other.to_s)&.zero? }
        nil
      end
    end

    # Each argument may be given as a keyword instead. Any other keyword is a tag, as in `new([], White: 'Tal')`.
    # @param moves [Array<String, MoveText, Hash>]
    def initialize(moves = NO_MOVES, tags = nil, result = nil, pgn = nil, comment = nil, **keywords)
      if keywords.empty? && !moves.equal?(NO_MOVES)
        assign(moves, tags, result, pgn, comment)
      else
        assign_keywords([moves, tags, result, pgn, comment], keywords)
      end
    end

    # @return [Array<MoveText>] the main line
    def moves
      hand_out_moves
      own_moves
    end

    # Keeps the given {MoveText}s, and spells castling `O-O`.
    def moves=(moves)
      refuse_if_frozen
      raise WrongTypeError, "moves must be an Array, not #{moves.class}" unless moves.is_a?(Enumerable)

      given = Arguments.line(moves.to_a) { native_start }
      @moves = given.map { |move| move_text(move) }
      @position_cache&.truncate(0)
      recheck_nodes if @root
      hand_out_moves if given.any?(MoveText)
    end

    # @return [Hash{String => String}, nil] in source order
    def tags
      follow_given_tags if @given_tags
      return @tags if defined?(@tags)

      built = @source&.tags
      @tags ||= built # Another thread may have been first.
    end

    # A `Result` tag among them sets the result. Without one, the result stays.
    def tags=(tags)
      refuse_if_frozen
      raise WrongTypeError, "tags must be a Hash, not #{tags.class}" unless tags.nil? || tags.is_a?(Hash)

      keep_result(result)
      take_tags(tags)
    end

    # @return [String, nil] the source text, up to the next game
    def pgn = defined?(@pgn) ? @pgn : @pgn = @source&.source

    # @return [String, nil] the comment before the first move
    def comment = defined?(@comment) ? @comment : @comment = @source&.comment

    # @return [Location, nil] where the game was read
    def location = defined?(@location) ? @location : @source && Location.new(@path, *@source.place)

    # @return [String, nil] the `FEN` tag
    def initial_fen = Game.setup_tag(tags, 'FEN')

    # @return [Symbol] as {Position#variant}, from the `Variant` tag
    # @raise [InvalidPositionError] if that names a variant that is not supported
    def variant = Variant.of_tag(Game.setup_tag(tags, 'Variant')) || starting_position.variant

    # @return [TimeControl, nil] from the `TimeControl` tag, unless that is missing, `?` or of no known form
    def time_control
      TimeControl.parse(Game.setup_tag(tags, 'TimeControl').to_s)
    rescue InvalidArgumentError
      nil
    end

    def starting_position = start_entry.position

    # @return [Array<Position>] the start, and the position after each move of the main line
    # @raise [IllegalMoveError]
    def positions = entries.map(&:position)

    # Yields each of {#positions}, up to an illegal move.
    def each_position(&block)
      return enum_for(:each_position) unless block

      legal_positions.each(&block)
      self
    end

    # @return [Position] the end of the main line
    def current_position = last_entry.position

    # @return [Array<String>] the FEN of each of {#positions}
    def fen_list = Native::Line.fens(native_start, line)

    # @return [Array<String>] the main line in UCI
    def uci_moves
      Native::Line.ucis(native_start, line)
    rescue InvalidPositionError
      first_board.valid? ? raise : []
    end

    # @return [Opening, nil] the last named position of the main line, by any move order. The tags play no part,
    #   and a variant has none
    def opening
      Native::Openings.of_line(native_start, line)&.then { |fields| Opening.new(*fields) }
    rescue InvalidPositionError
      raise if first_board.valid?
    end

    # Whether each move of the main line has an evaluation, so that {#review} needs no engine. A move that mates,
    # stalemates or ends the game by a variant's rule needs none.
    def evaluated? = Reports::Evaluations.new(self).complete?

    # Each side's accuracy and faults, by the game's own evaluations if it is {#evaluated?}.
    # Takes the limits of a search, by default `depth: 12`, and:
    # @param engine [Engine, String, Array, Hash, nil] an open engine, or a command; by default the built-in one
    # @option options [Boolean] :replace ask the engine even so
    # @option options [Boolean] :keep_evals use the evaluations that some of the moves have
    # @return [Review]
    # @raise [IllegalMoveError]
    def review(engine: nil, **options) = Reports::Reviewer.call(self, engine, **options)

    # Plays a move at the end of the main line, and stores its canonical SAN. A {MoveText} brings its
    # comments, annotations and legal variations, and one from {#pop} goes back exactly as it was.
    # @raise [IllegalMoveError]
    def push(move)
      refuse_if_frozen
      notation = Arguments.move(move) { replay_to_end.native }
      san = replay_to_end.native.san(notation)
      own_moves << (@taken_back || move.is_a?(MoveText) ? recorded(move, san) : MoveText.new(san))
      self
    end

    # @return [MoveText, nil] the last move, taken back
    def pop
      refuse_if_frozen
      move = own_moves.pop
      position_cache.truncate(@moves.size)
      take_back(move) if move
      recheck_nodes if @root
      move
    end

    # @param format [:plain, :export] the game as it is, or the PGN standard's export format
    # @param keep_line_breaks [Boolean] whether comments keep the lines and paragraphs that they were written in
    # @return [String]
    def to_pgn(format: :plain, comments: true, variations: true, annotations: true, keep_line_breaks: false)
      Serializer.new(self, format:, comments:, variations:, annotations:, keep_line_breaks:).to_s
    end

    def inspect
      players = %w[White Black].map { |name| tags&.[](name) || '?' }.join(' - ')
      "#<#{self.class} #{players}, #{own_moves.size} plies, #{result || '*'}>"
    end

    private

    # What a merge joined each comment from, so that the next merge need not guess.
    attr_accessor :comment_origins

    # What was read, if anything.
    def native_source = @source

    def adopt(source, path)
      @source = source
      @path = path
      self
    end

    def move_text(move)
      return MoveText.new(MoveText.normalize_castling(Text.utf8(move)).dup) unless move.is_a?(MoveText)

      move = unflatten(flatten([move])).first if move.frozen?
      spelled = MoveText.normalize_castling(Text.utf8(move.notation))
      move.notation = spelled unless spelled == move.notation
      move
    end

    # What the native side replays: the source, until the moves have been built.
    def line = @moves || @source

    # A game that is frozen in depth can remember nothing.
    def position_cache
      return @position_cache if @position_cache && !@position_cache.frozen?

      built = PositionCache.new
      return built if frozen?

      @position_cache = nil if @position_cache&.frozen?
      @position_cache ||= built
    end

    def start_entry = CacheLock.hold { position_cache.from_native(native_start).start }

    def last_entry(cache = position_cache) = CacheLock.hold { replay_to_end(cache) }

    # An edit has the game to itself, and so can spare the lock.
    def replay_to_end(cache = position_cache)
      cache.from_native(native_start)
      return cache.after_source(@source) unless @moves

      cache.truncate(@moves.size).after(@moves, @moves.size, compare: notations_handed_out?)
    end

    # The cache's own array, which must not be changed.
    def entries = position_cache.tap { |cache| last_entry(cache) }.entries

    # With an illegal move, an Enumerator that raises on reaching it.
    def legal_positions
      positions
    rescue IllegalMoveError
      cache = PositionCache.new.from(start_entry)
      moves = own_moves.dup
      (0..moves.size).lazy.map { |count| cache.after(moves, count, compare: false).position }
    end

    # A game without moves may show a board that cannot be played, such as one without kings.
    # @return [Position] that board, or else the starting position
    def first_board
      starting_position
    rescue InvalidPositionError
      variant = Variant.of_tag(Game.setup_tag(tags, 'Variant'))
      board = (FEN.new(initial_fen.to_s, variant:).to_position if initial_fen && own_moves.empty?)
      board && !board.valid? ? board : raise
    end

    def native_start
      return @source.starting_position if @source && !defined?(@tags)

      fen = initial_fen
      variant = Game.setup_tag(tags, 'Variant')
      Native::Line.starting_position(fen && Text.utf8(fen.to_s), variant && Text.utf8(variant.to_s))
    end
  end
end
