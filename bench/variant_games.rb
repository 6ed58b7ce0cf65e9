# frozen_string_literal: true

# Usage: ruby bench/variant_games.rb [COUNT]
# Compares seeded random games of each variant, 500 by default, and ten times as many endings with python-chess's.
require 'json'
require_relative 'harness/bench'

def describe(position, every_san)
  { 'fen' => position.fen, 'key' => position.key, 'moves' => position.legal_moves,
    'sans' => (position.legal_moves_san if every_san), 'check' => position.in_check?,
    'checkmate' => position.checkmate?, 'stalemate' => position.stalemate?, 'variant_end' => position.variant_end?,
    'winner' => position.variant_winner&.name,
    'insufficient' => %i[white black].map { |color| position.insufficient_material?(color) } }
end

# @return [Array<String>] what differs
def differences(plies, variant)
  game = PGN::Game.from_position(PGN::Position.from_fen(plies.first['fen'], variant:))
  found = plies.flat_map do |theirs|
    ours = describe(game.current_position, theirs['sans'])
    ours['played'] = game.push(theirs['played']).moves.last.notation if theirs['played']
    (ours.to_a - theirs.to_a).map { |name, value| "#{theirs['fen']}: #{name} is #{value}, not #{theirs[name]}" }
  end
  [found, game]
end

# Where a stalemate also has too little material, we name the first and python-chess the second.
def same_ending?(game, ending)
  expected = ending.sub(/\Avariant_.*/, 'variant_end').to_sym
  game.status == expected || (expected == :insufficient_material && game.status == :stalemate)
end

peer = Bench::Tools.new.python_peer('variant_games')
names = { crazyhouse: 'crazyhouse', atomic: 'atomic', antichess: 'antichess', king_of_the_hill: 'koth',
          three_check: '3check', horde: 'horde', racing_kings: 'racingkings' }
faults = names.sum do |variant, name|
  records = Bench::Tools.new.run(peer, name, ARGV.fetch(0, 500)).lines.map { |line| JSON.parse(line) }
  wrong = records.flat_map do |record|
    found, game = differences(record['plies'], variant)
    found << "#{game}: not #{record['ending']}" if record['ending'] && !same_ending?(game, record['ending'])
    found << "#{game}: read back otherwise" if PGN.parse(game.to_pgn, strict: true).first.fen_list != game.fen_list
    found
  end
  puts "#{variant}: #{records.sum { _1['plies'].size }} positions, #{wrong.size} differences", wrong.first(5)
  wrong.size
end
exit faults.zero?
