# frozen_string_literal: true

require 'json'

# A query's replay also validates, so it cannot beat `check` unless its tags decide. It may take half as long again.
queries = File.join(Bench::Inputs::CORPUS, 'queries.jsonl')
(File.exist?(queries) ? File.readlines(queries) : []).each.with_index(1) do |line, number|
  where = JSON.parse(line).fetch('where')
  Bench.row "pgn2 count --where, query #{number}, masters", peer: 'pgn2 check', target: 0.67 do
    input = masters
    ours { pgn2('count', '--where', where, '--threads', 1, input, exits: [0, 1]) }
    theirs { pgn2('check', '--threads', 1, input, exits: [1]) }
    # The two count different things. The specs check each query's own count.
    compare_by { |answer| answer.match?(/^\d+( games, \d+ bad)?$/) }
  end
end

Bench.row 'pgn2 filter --where, a piece pattern, masters', peer: 'pgn-extract, FENPattern', target: 10, runs: 2 do
  input = masters
  pattern = made('outpost.txt') { |path| File.write(path, %(FENPattern "*/*/???p????/???N????/*/*/*/*"\n)) }
  ours { pgn2('filter', '--where', 'position(Nd5 and pd6)', '--threads', 1, input, exits: [1]) }
  theirs { run('pgn-extract', '-s', '--quiet', '-t', pattern, input) }
  compare_by { |games| games.b.scan(/^\[Event /).size }
end

# The two have different tables of names, so only the games are compared. `export` and `format` have their own rows.
Bench.row 'pgn2 stats, which names every opening, masters', peer: 'pgn-extract -e', target: 10, runs: 1 do
  input = masters
  ours { Integer(pgn2('stats', '--threads', 1, input, exits: [1])[/\A\d+/]) }
  theirs { run('pgn-extract', '-s', '--quiet', '-e/usr/share/pgn-extract/eco.pgn', input).b.scan(/^\[Event /).size }
end
