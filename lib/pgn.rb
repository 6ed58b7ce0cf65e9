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
require_relative 'pgn/files'
require_relative 'pgn/searching'

# Chess games, positions, books, tablebases and engines.
module PGN
  autoload :AtomicFile, "#{__dir__}/pgn/internal/atomic_file"
  autoload :Attack, "#{__dir__}/pgn/attack"
  autoload :Bitboard, "#{__dir__}/pgn/bitboard"
  autoload :Board, "#{__dir__}/pgn/board"
  autoload :Check, "#{__dir__}/pgn/check"
  autoload :EPD, "#{__dir__}/pgn/epd"
  autoload :FEN, "#{__dir__}/pgn/fen"
  autoload :Move, "#{__dir__}/pgn/move"
  autoload :Notation, "#{__dir__}/pgn/notation"
  autoload :CLI, "#{__dir__}/pgn/cli"
  autoload :Parser, "#{__dir__}/pgn/parser"
  autoload :Serializer, "#{__dir__}/pgn/serializer"
  autoload :Engine, "#{__dir__}/pgn/engine"
  autoload :Node, "#{__dir__}/pgn/node"
  autoload :Render, "#{__dir__}/pgn/internal/render"
  private_constant :Render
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
  autoload :Score, "#{__dir__}/pgn/score"
  autoload :Tree, "#{__dir__}/pgn/internal/tree"
  private_constant :Tree
  %i[Arrow Highlight].each { |name| autoload name, "#{__dir__}/pgn/marks" }
  autoload :Polyglot, "#{__dir__}/pgn/polyglot"
  autoload :Syzygy, "#{__dir__}/pgn/syzygy"

  # Plays two engines against each other: each opening twice, with the colours swapped.
  #
  # @param first [String, Array, Hash, nil] a command as {Engine.open} takes it, or a `Hash` of `command:`, `name:`
  #   and that method's keywords. `nil` is the built-in engine. The score is this engine's
  # @param second the other engine
  # @option options [Integer] :games 10 by default
  # @option options [Numeric] :time for each move; also `:depth` and `:nodes`
  # @option options [Numeric, Array(Numeric, Numeric)] :clock seconds for each side, and for each move
  # @option options [Numeric] :margin how far a clock may be overdrawn
  # @option options [Integer] :resign centipawns, to adjudicate by; also `:draw`, and `:max_moves`
  # @option options [String] :book a Polyglot book, with `:book_plies`; or `:epd`, a file of positions
  # @option options [Integer] :seed picks other openings
  # @option options [Integer] :threads games to play at once
  # @yieldparam game [Game] each in turn, which is then not kept
  # @yieldparam match [Match] the score so far
  # @return [Match]
  def self.match(first, second = nil, **options, &) = Match.play([first, second], **options, &)
end
