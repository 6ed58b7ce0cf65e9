# frozen_string_literal: true

# Whole commands, with Ruby's start-up on the clock.
{ 'lichess' => [2, 15], 'masters' => [3, 18] }.each do |collection, (against_pgn_reader, against_pgn_extract)|
  Bench.row "pgn2 check, #{collection}", peer: 'pgn-reader, shakmaty', target: against_pgn_reader do
    input = all_games(collection)
    validate = rust_peer('validate')
    ours { pgn2('check', '--threads', 1, input) }
    theirs { run(validate, input) }
  end

  Bench.row "pgn2 check, #{collection}", peer: 'pgn-extract', target: against_pgn_extract, runs: 2 do
    input = all_games(collection)
    log = File.join(Bench::SCRATCH, 'pgn-extract.log')
    ours { pgn2('check', '--threads', 1, input).to_i }
    theirs do
      run('pgn-extract', '-r', "-l#{log}", input)
      File.binread(log)[/(\d+) games? matched/, 1].to_i
    end
  end

  Bench.row "pgn2 check, two threads, #{collection}", peer: 'one thread', target: 1.8, clock: :wall do
    input = all_games(collection, megabytes: 1000)
    ours { pgn2('check', '--threads', 2, input) }
    theirs { pgn2('check', '--threads', 1, input) }
  end

  Bench.row "pgn2 count, zstd, two threads, #{collection}", peer: 'zstd -dc', target: 0.9, clock: :wall do
    input = all_games(collection, megabytes: 1000)
    packed = zstd(input)
    # zstd counts nothing, so the answer to match comes from the plain file.
    games = File.foreach(input, mode: 'rb').count { |line| line.start_with?('[Event ') }
    ours { pgn2('count', '--threads', 2, packed).to_i }
    theirs { system('zstd', '-dc', packed, out: File::NULL, exception: true) && games }
  end

  Bench.figure "pgn2 check, peak memory, #{collection}", unit: 'MB', under: 100 do
    probe = File.expand_path('../harness/peak_memory.rb', __dir__)
    output = run(RbConfig.ruby, '-r', probe, Bench::Programs::PGN2, 'check', '--threads', 1, all_games(collection))
    Integer(output.lines.last) * 1024 / 1e6
  end
end

# On 200 MB, starting Ruby is a quarter of our time.
{ 'lichess' => ['lichess', 1000], 'masters' => ['masters', 100], 'masters five times' => ['masters', 1000] }
  .each do |name, (collection, megabytes)|
  Bench.row "pgn2 count --min-elo 2200, #{name}", peer: 'pgn-reader, tags only', target: 1.2, runs: 5 do
    input = all_games(collection, megabytes:)
    count = rust_peer('count_rated')
    ours { pgn2('count', '--min-elo', 2200, '--threads', 1, input) }
    theirs { run(count, 2200, input) }
  end
end
