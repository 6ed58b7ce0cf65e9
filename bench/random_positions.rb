# frozen_string_literal: true

# Usage: ruby bench/random_positions.rb [COUNT [SEED]], which replays python-chess's random games
# and compares what the two say of every position.
require 'json'
require_relative 'harness/bench'

def facts(game)
  position = game.current_position
  moves = position.legal_moves
  {
    fen: position.fen, key: position.key, legal_moves: moves, san: moves.map { |move| position.san(move) },
    pseudo_legal_moves: position.pseudo_legal_moves, checkers: position.checkers,
    pinned: PGN::Position::PLAYERS.map { |color| position.pinned(color) },
    cannot_mate: PGN::Position::PLAYERS.map { |color| position.insufficient_material?(color) },
    status: game.status.to_s, claimable_draws: game.claimable_draws.map(&:to_s)
  }
end

count = Integer(ARGV.fetch(0, 100_000))
seen = Hash.new(0)
game = nil

IO.popen([*Bench::Tools.new.python_peer('random_positions'), count.to_s, ARGV.fetch(1, '1')]) do |peer|
  peer.each_line do |line|
    JSON.parse(line, symbolize_names: true) => { ply:, chess960:, facts: theirs, played: }
    game = PGN::Game.from_position(chess960 ? PGN::Position.chess960(chess960) : PGN::Position.start) if ply.zero?
    # Nothing is left to claim in a game that is over.
    theirs[:claimable_draws] = [] unless theirs[:status] == 'ongoing'
    different = facts(game).reject { |name, value| value == theirs.fetch(name) }
    different.each { |name, value| puts "#{theirs[:fen]}: #{name}: ours #{value}, python-chess's #{theirs[name]}" }
    [different.empty? ? 'equal' : 'different', *('Chess960' if chess960), theirs[:status], *theirs[:claimable_draws]]
      .each { |kind| seen[kind] += 1 }
    game.push(played) if played
  end
end

puts "#{seen['equal']} of #{count} positions equal python-chess's"
puts seen.except('equal').map { |kind, number| "#{kind}: #{number}" }.join(', ')
exit seen['equal'] == count
