# frozen_string_literal: true

# Whole commands, with Ruby's start-up on the clock.
Bench::Inputs::COLLECTIONS.each do |collection|
  Bench.row "pgn2 check, #{collection}", peer: 'pgn-reader, shakmaty', target: 2 do
    input = repeated(collection)
    validate = rust_peer('validate')
    ours { pgn2('check', '--threads', 1, input) }
    theirs { run(validate, input) }
  end

  Bench.row "pgn2 check, #{collection}", peer: 'pgn-extract', target: 15, runs: 2 do
    input = repeated(collection)
    log = File.join(Bench::SCRATCH, 'pgn-extract.log')
    ours { pgn2('check', '--threads', 1, input).to_i }
    theirs do
      run('pgn-extract', '-r', "-l#{log}", input)
      File.read(log)[/(\d+) games? matched/, 1].to_i
    end
  end

  Bench.row "pgn2 count --min-elo 2200, #{collection}", peer: 'pgn-reader, tags only', target: 1.2 do
    # At 100 MB both sides take about as long as Ruby does to start.
    input = repeated(collection, megabytes: 1000)
    count = rust_peer('count_rated')
    ours { pgn2('count', '--min-elo', 2200, '--threads', 1, input) }
    theirs { run(count, 2200, input) }
  end

  Bench.row "pgn2 check, two threads, #{collection}", peer: 'one thread', target: 1.8, clock: :wall do
    input = repeated(collection, megabytes: 1000)
    ours { pgn2('check', '--threads', 2, input) }
    theirs { pgn2('check', '--threads', 1, input) }
  end

  Bench.row "pgn2 count, zstd, two threads, #{collection}", peer: 'zstd -dc', target: 0.9, clock: :wall do
    input = repeated(collection, megabytes: 1000)
    packed = zstd(input)
    # zstd counts nothing, so the answer to match comes from the plain file.
    games = File.foreach(input, mode: 'rb').count { |line| line.start_with?('[Event ') }
    ours { pgn2('count', '--threads', 2, packed).to_i }
    theirs { system('zstd', '-dc', packed, out: File::NULL, exception: true) && games }
  end

  Bench.figure "pgn2 check, peak memory, #{collection}", unit: 'MB', under: 100 do
    probe = File.expand_path('../harness/peak_memory.rb', __dir__)
    output = run(RbConfig.ruby, '-r', probe, Bench::Programs::PGN2, 'check', '--threads', 1, repeated(collection))
    Integer(output.lines.last) * 1024 / 1e6
  end
end
