# frozen_string_literal: true

# Makes 100 puzzles from the Lichess games with Stockfish, and tries each in a search four times as long.
# Usage: ruby bench/puzzles.rb

require_relative '../lib/pgn'

PUZZLES = 100
WINNING = 200
# What the finder's own search reaches by default.
DEPTH = 15

games = File.join(ENV.fetch('PGN2_CORPUS') { File.expand_path('../../shared/corpus', __dir__) }, 'games/lichess.pgn')

# Whether the move is the engine's choice and wins, and no other does.
def confirmed?(engine, position, move)
  nodes = engine.new_game.analyse(position, multipv: 2, depth: DEPTH).nodes
  best, second = engine.new_game.analyse(position, multipv: 2, nodes: 4 * nodes).lines
  return true if best.pv.first == position.uci(move) && [best, second].map { wins?(_1) } == [true, false]

  puts "#{position.fen}: #{move} is not confirmed: #{best.pv.first} has #{best.score}, and another #{second&.score}"
  false
end

def wins?(line) = !line.nil? && line.score.to_cp >= WINNING

PGN::Engine.open('stockfish') do |engine|
  puzzles = PGN.enum_for(:puzzles, games, engine:).first(PUZZLES)
  sound = puzzles.count do |puzzle|
    steps = puzzle.to_game.positions.zip(puzzle.solution).each_slice(2).map(&:first)
    steps.all? { |position, move| confirmed?(engine, position, move) }
  end
  puts "#{engine.name} confirms every move of #{sound} of #{puzzles.size} puzzles, " \
       "from the first #{puzzles.last.game.location.game_number} games"
  exit sound >= 0.95 * PUZZLES
end
