# frozen_string_literal: true

require_relative 'pgn/version'
require_relative 'pgn/errors'
require_relative 'pgn/internal/native'
require_relative 'pgn/internal/text'
require_relative 'pgn/position'
require_relative 'pgn/move_text'
require_relative 'pgn/game'
require_relative 'pgn/game/branches'
require_relative 'pgn/internal/reader'
require_relative 'pgn/internal/ractors'

# Chess games, positions, books, tablebases and engines.
module PGN
  autoload :AtomicFile, "#{__dir__}/pgn/internal/atomic_file"
  autoload :Attack, "#{__dir__}/pgn/attack"
  autoload :Bitboard, "#{__dir__}/pgn/bitboard"
  autoload :Board, "#{__dir__}/pgn/board"
  autoload :BrowserMove, "#{__dir__}/pgn/internal/browser_move"
  private_constant :BrowserMove
  autoload :Check, "#{__dir__}/pgn/check"
  autoload :Database, "#{__dir__}/pgn/database"
  autoload :EPD, "#{__dir__}/pgn/epd"
  autoload :FEN, "#{__dir__}/pgn/fen"
  autoload :LineBreaks, "#{__dir__}/pgn/internal/line_breaks"
  private_constant :LineBreaks
  autoload :Move, "#{__dir__}/pgn/move"
  autoload :Notation, "#{__dir__}/pgn/notation"
  autoload :CLI, "#{__dir__}/pgn/cli"
  autoload :Parser, "#{__dir__}/pgn/parser"
  autoload :Serializer, "#{__dir__}/pgn/serializer"
  autoload :Engine, "#{__dir__}/pgn/engine"
  autoload :Node, "#{__dir__}/pgn/node"
  autoload :Render, "#{__dir__}/pgn/internal/render"
  private_constant :Render
  autoload :Opening, "#{__dir__}/pgn/opening"
  autoload :Query, "#{__dir__}/pgn/query"
  autoload :Criteria, "#{__dir__}/pgn/internal/criteria"
  autoload :Bulk, "#{__dir__}/pgn/internal/bulk"
  autoload :MoveList, "#{__dir__}/pgn/internal/move_list"
  private_constant :Criteria, :Bulk, :MoveList
  autoload :Destination, "#{__dir__}/pgn/internal/destination"
  autoload :EnginePlayer, "#{__dir__}/pgn/internal/engine_player"
  autoload :EnginePool, "#{__dir__}/pgn/internal/engine_pool"
  private_constant :Destination, :EnginePlayer, :EnginePool
  autoload :Match, "#{__dir__}/pgn/match"
  autoload :Puzzle, "#{__dir__}/pgn/puzzle"
  autoload :Review, "#{__dir__}/pgn/review"
  autoload :Judgement, "#{__dir__}/pgn/internal/judgement"
  autoload :Reports, "#{__dir__}/pgn/internal/reports"
  private_constant :Judgement, :Reports
  autoload :Score, "#{__dir__}/pgn/score"
  autoload :TimeControl, "#{__dir__}/pgn/time_control"
  autoload :Pattern, "#{__dir__}/pgn/internal/pattern"
  private_constant :Pattern
  autoload :Tree, "#{__dir__}/pgn/internal/tree"
  private_constant :Tree
  autoload :Arrow, "#{__dir__}/pgn/arrow"
  autoload :Highlight, "#{__dir__}/pgn/highlight"
  autoload :Polyglot, "#{__dir__}/pgn/polyglot"
  autoload :Syzygy, "#{__dir__}/pgn/syzygy"

  class << self
    # The games in a string, which is never changed. Takes the options of {foreach}.
    # @return [Array<Game>]
    def parse(text, encoding = nil, **options)
      read(Reader::Input::Literal.new(text), encoding:, **options)
    end

    # All the games of a file or an `IO`. Takes the options of {foreach}.
    # @return [Array<Game>]
    def read(path_or_io, **options)
      games = []
      foreach(path_or_io, **options) { |game| games << game }
      games
    end

    # Yields one game at a time, in memory that depends only on the largest.
    # Takes the criteria of {Query.new}, and:
    #
    # @option options [Encoding, String] :encoding overrides the detected one
    # @option options [String, Symbol] :language of the piece letters, such as `:de`; overrides the detected one
    # @option options [Boolean] :strict accept only the standard's import format
    # @option options [Boolean] :validate replay every line while reading
    # @option options [:raise, :skip, #call] :on_error what to do with each {ParseError}
    # @option options [:raise, :skip, #call] :on_warning what to do with each {ParseWarning}; by default, nothing
    # @option options [Query, Hash] :where a query, or criteria and tag names, each with what it must match
    # @option options [Integer] :max_game_bytes
    # @option options [Integer] :max_depth
    # @return [Enumerator, nil] an `Enumerator` without a block
    def foreach(path_or_io, **options, &block)
      reader = Reader.new(path_or_io, **options)
      block ? reader.each(&block) : enum_for(:foreach, path_or_io, **options)
    end

    # Writes games, each followed by a blank line. A path is replaced only when all is written.
    # Takes the options of {Game#to_pgn}.
    # @param games [Game, Enumerable<Game>]
    # @param append [Boolean] add them to what the file holds
    # @return [Integer] how many were written
    def write(path_or_io, games, append: false, **options)
      games = [games] if games.is_a?(Game)
      raise WrongTypeError, "expected games, not #{games.class}" unless games.respond_to?(:each)

      # The games may have come from the path itself, so it counts as an input unless they are added to it.
      inputs = Reader::Input.path?(path_or_io) && !append ? [path_or_io] : []
      Destination.new(path_or_io, :pgn, inputs:, append:).open do |io|
        count = 0
        games.each do |game|
          io.write(Serializer.new(game, **options).to_s << "\n")
          count += 1
        end
        count
      end
    end

    # The number of matching games. Criteria about tags alone leave the moves unchecked, unless `validate: true`.
    #
    # Takes the criteria of {Query.new} and the options of {foreach}, and:
    # @param sources [String, IO, Array] paths or `IO`s
    # @option options [Query, Hash] :where
    # @option options [Integer] :threads by default, all cores
    # @option options [String, Array(Integer, Integer)] :shard such as `'2/8'`, for one part of the input
    # @return [Integer]
    def count(sources, **options) = Bulk.open(sources, **options).count

    # Reads and replays every line of every game. Takes the options of {count}.
    # @return [Check]
    def check(sources, **options) = Bulk.open(sources, **options).check

    # A summary of the matching games, ready for JSON. Takes the options of {count}.
    # Games are replayed, unless `validate: false`. With `player:`, `white:` or `black:`, it has that player's results.
    # @param top [Integer] how many players and openings to list
    # @return [Hash{Symbol => Object}]
    def stats(sources, top: 10, **options) = Bulk.open(sources, **options).stats(top:)

    # The moves played from a position, the most frequent first. Takes the options of {count}.
    # @param fen [String, Position] by default, the starting position
    # @param moves [String, Array<String>] played from there
    # @param depth [Integer] gives a tree of so many plies, where each move has its own `:moves`
    # @param min_games [Integer] leaves out the tree's moves with fewer games
    # @param to [:pgn, :json] gives the tree as text
    # @return [Array<Hash{Symbol => Object}>, String]
    def explore(sources, fen: nil, moves: nil, depth: nil, min_games: nil, to: nil, **options)
      Reports::OpeningTree.call(Bulk.open(sources, **options), fen:, moves:, depth:, min_games:, to:)
    end

    # Each game's {Game#review}, and each player's figures over all of them.
    # Takes the options of {count} and of {Game#review}. It warns of the games that it leaves out because the engine
    # lacks their variant.
    # @return [Hash{Symbol => Object}] `:games`, `:players` and `:left_out`
    def review(sources, **options) = Reports::Reviews.call(sources, **options)

    # The positions where one side has just blundered, and exactly one move wins. Takes the options of {review}.
    # With `player:`, they are the chances that this player had.
    # @yieldparam puzzle [Puzzle] each in turn, which is then not kept
    # @return [Array<Puzzle>, nil] `nil` with a block
    def puzzles(sources, **options, &block)
      found = [] unless block
      Reports::PuzzleFinder.call(sources, **options, &block || found.method(:push))
      found
    end

    # Where each game of a player left a repertoire. Takes the options of {count} except `threads:`, and needs
    # `player:`, `white:` or `black:`.
    # @param repertoire [String, IO, Game, Array] one tree or many chapters, or where to read them
    # @return [Hash{Symbol => Object}] `:games`, `:gaps` and `:left_out`
    def deviations(sources, repertoire:, **options) = Reports::Deviations.call(sources, repertoire:, **options)

    # The table of each event. Takes the options of {count} except `threads:`, and:
    # @option options [Boolean] :crosstable whether every event has one; by default, round robins do
    # @option options [Boolean] :editions `false` adds up the games of one name, however far apart their dates
    # @option options [:csv, :html] :to gives the tables as text
    # @return [Array<Hash{Symbol => Object}>, String]
    def standings(sources, **options) = Reports::Standings.call(sources, **options)

    # Copies the matching games, as written. Takes the options of {count}.
    # @param output [String, IO] a path is replaced only when all is written
    # @option options [Boolean] :append add to the file, all or nothing
    # @option options [String] :split_by a tag, whose value takes the place of `{}` in a path such as `'out/{}.pgn'`
    # @option options [Integer] :split_every the same, with this many games in each numbered file
    # @return [Integer] how many games were written
    def filter(sources, output, **options) = Bulk::Filter.call(sources, output, **options)

    # Rewrites the matching games as standard export PGN. Takes the options of {filter}, and those of
    # `pgn2 format` as keywords.
    # @param output [String, IO] a path is replaced only when all is written
    # @return [Integer] how many games were written
    def format(sources, output, **options) = Bulk::Format.call(sources, output, **options)

    # Copies the best copy of each matching game, as written. Takes the options of {count}.
    # @param output [String, IO] a path is replaced only when all is written
    # @option options [String, IO, Array] :not_in drops the games that are there too
    # @option options [String, IO] :rejects takes the dropped games, and the bad ones that `on_error:` lets pass
    # @return [Integer] how many games were written
    def dedupe(sources, output, **options) = Bulk::Dedupe.call(sources, output, **options)

    # Copies the matching games, as written, in the order of some tags. Takes the options of {count}.
    # @param output [String, IO] a path is replaced only when all is written
    # @option options [String, Array<String, Symbol>] :by such as `'-WhiteElo,Date'`; by default `Date,Event,Round`
    # @return [Integer] how many games were written
    def sort(sources, output, **options) = Bulk::Sort.call(sources, output, **options)

    # Writes the matching games as a table, as their positions or as {training_data}. Takes the options of {count}.
    # @param output [String, IO] a path is replaced only when all is written
    # @option options [:csv, :json, :jsonl, :parquet, :fen, :epd, :training] :to by default as the path says, or CSV
    # @option options [:game, :move] :per what a row is
    # @option options [Array<String>] :tags the tag columns
    # @option options [Array<String>] :columns `nags` and `comment`, for a row that is a move
    # @option options [Boolean] :at_match only the positions where the query's position test holds
    # @option options [Boolean] :append add to the file, all or nothing
    # @option options [Boolean] :header whether CSV starts with the columns' names
    # @return [Integer] how many games were written
    def export(sources, output, **options) = Bulk::Export.call(sources, output, **options)

    # A record of 120 bytes for each move of the matching games' main lines, which NumPy or Numo load as they are:
    # the position as bitboards, the move played and the result. Takes the options of {count}.
    # @param output [String, IO, nil] takes the records as they come. A path is replaced only when all is written
    # @return [String, Integer] the records, or with `output`, how many games were written
    def training_data(sources, output = nil, **options) = Bulk.open(sources, **options).training_data(output)

    # Merges games into one new game, whose tree holds every line of all of them.
    # @param games [Enumerable<Game>] read once, in order: the first to play a move decides its place
    # @return [Game]
    # @raise [ArgumentError] if they start from different positions, or a move is illegal
    def merge(games) = Tree::Merge.new.add_all(games).game

    # Plays two engines against each other: each opening twice, with the colours swapped.
    #
    # @param first [String, Array, Hash, nil] a command as {Engine.open} takes it, or a `Hash` of `command:`, `name:`
    #   and that method's keywords. `nil` is the built-in engine. The score is this engine's
    # @param second the other engine
    # @option options [Integer] :games 10 by default
    # @option options [Array(Numeric, Numeric), Hash] :sprt plays until a sequential test decides
    # @option options [Numeric] :time for each move; also `:depth` and `:nodes`
    # @option options [Numeric, Array(Numeric, Numeric)] :clock seconds for each side, and for each move
    # @option options [Numeric] :margin how far a clock may be overdrawn
    # @option options [Integer] :resign centipawns, to adjudicate by; also `:draw`, and `:max_moves`
    # @option options [String] :book a Polyglot book, with `:book_plies`; or `:epd`, a file of positions
    # @option options [:raise, :skip, #call] :on_warning what to do with each {ParseWarning} about that file
    # @option options [Symbol, String] :variant whose rules to play by, from a few random moves or from `:epd`
    # @option options [Integer] :seed picks other openings
    # @option options [Integer] :threads games to play at once
    # @yieldparam game [Game] each in turn, which is then not kept
    # @yieldparam match [Match] the score so far
    # @return [Match]
    def match(first, second = nil, **options, &) = Match.play([first, second], **options, &)
  end
end
