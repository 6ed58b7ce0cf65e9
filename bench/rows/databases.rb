# frozen_string_literal: true

# The Open Sicilian with ...d6, which games reach by several move orders.
sicilian = 'rnbqkb1r/pp2pppp/3p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq - 2 5'

Bench::Inputs::COLLECTIONS.each do |collection|
  Bench.row "pgn2 filter --fen, #{collection}", peer: 'pgn-extract', target: 10, runs: 2 do
    input = all_games(collection)
    wanted = made('sicilian.txt') { |path| File.write(path, %(FEN "#{sicilian}"\n)) }
    ours { pgn2('filter', '--fen', sicilian, '--threads', 1, input) }
    theirs { run('pgn-extract', '--quiet', '-t', wanted, input) }
    compare_by { |games| games.b.scan(/^\[(?:White|Black) .*\]/) }
  end

  Bench.row "pgn2 filter --fen, two threads, #{collection}", peer: 'one thread', target: 1.7, clock: :wall do
    # On less, Ruby's start-up would be much of the time.
    input = all_games(collection, megabytes: 10 * Integer(ENV.fetch('BENCH_MB', 100)))
    ours { pgn2('filter', '--fen', sicilian, '--threads', 2, input) }
    theirs { pgn2('filter', '--fen', sicilian, '--threads', 1, input) }
  end

  { plain: ->(path) { path }, zstd: ->(path) { zstd(path) } }.each do |kind, pack|
    Bench.figure "pgn2 export, peak memory, #{kind}, #{collection}", unit: 'MB', under: 200 do
      probe = File.expand_path('../harness/peak_memory.rb', __dir__)
      input = instance_exec(all_games(collection), &pack)
      output = run(RbConfig.ruby, '-r', probe, Bench::Programs::PGN2, 'export', '--per', 'move', '-o', File::NULL,
                   input)
      Integer(output) * 1024 / 1e6
    end
  end
end

['count --min-elo 2200', 'export --to jsonl', 'export --to jsonl --per move'].each do |command|
  Bench.figure "pgn2 #{command}, games a second", unit: 'k' do
    input = zstd(all_games('lichess'))
    games = pgn2('count', input).to_i
    start = Process.times.to_a.sum
    pgn2(*command.split, '--threads', 1, '-o', File::NULL, input)
    games / (Process.times.to_a.sum - start) / 1000
  end
end
