# frozen_string_literal: true

# Both sides name every game's opening, each from its own table. The answer is the number of games.
Bench.row 'pgn2 export --tags Opening, masters', peer: 'pgn-extract -e', target: 10, runs: 1 do
  input = masters # None of its games has an Opening tag.
  eco = '/usr/share/pgn-extract/eco.pgn'
  ours { pgn2('export', '--tags', 'Opening', '--no-header', '--threads', 1, input, exits: [1]).count("\n") }
  theirs { run('pgn-extract', '-s', '--quiet', "-e#{eco}", input).b.scan(/^\[Event /).size }
end

Bench.figure 'pgn2 export --per move, Parquet, peak memory', unit: 'MB', under: 150 do
  probe = File.expand_path('../harness/peak_memory.rb', __dir__)
  output = run(RbConfig.ruby, '-r', probe, Bench::Programs::PGN2, 'export', '--per', 'move', '--threads', 1,
               all_games('masters'), '-o', File.join(Bench::SCRATCH, 'moves.parquet'))
  Integer(output.lines.last) * 1024 / 1e6
end
