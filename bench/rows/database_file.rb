# frozen_string_literal: true

module Bench
  # The database of the master games, ours and Scid's, and questions for them.
  module Inputs
    SCID = File.expand_path('../peers/scid', __dir__)

    def import(*sources, to:, options: []) = pgn2('import', '--threads', 1, *sources, '-o', to, *options, exits: [0, 1])

    # Made once in each run, since it depends on the code that is measured.
    def database(name = 'masters', sources = [masters])
      path = File.join(SCRATCH, "#{name}.pgndb")
      (Inputs.databases[name] ||= import(*sources, to: path) && PGN::Database.open(path))
    end

    def self.databases = @databases ||= {}

    # The masters without their bad games, so that a scan numbers them as the database does.
    def imported_text = made('masters-imported.pgn') { |path| PGN.filter(database, path, on_warning: :skip) }

    def scid_import = run('tkscid', "#{SCID}/import.tcl", File.join(SCRATCH, 'scid'), masters)

    def tenfold
      continuations = rust_peer('continuations')
      [masters, made('continuations.pgn') { |path| run(continuations, masters, 9, path) }]
    end

    # @return [Array<Game>] spread evenly over the collection
    def sample_games(count) = Array.new(count) { |index| database[database.size * index / count] }

    # @return [Array<Array<String>>] the beginnings of real games, from 0 to 30 plies long
    def openings
      games = sample_games(12).select { |game| game.moves.size > 30 && game.initial_fen.nil? }
      games.flat_map { |game| (0..30).step(2).map { |plies| game.moves.first(plies).map(&:notation) } }
    end

    def fens_of(lines) = lines.map { |line| PGN::Game.new(line).current_position.fen }

    # `Process.times` ticks too slowly for one question.
    def cpu_lap
      start = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
      Race::Lap.new(yield, Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - start)
    end

    def cpu_seconds
      start = Process.times.to_a.sum
      yield
      Process.times.to_a.sum - start
    end
  end
end

scratch = File.join(Bench::SCRATCH, 'imported.pgndb')
one_thread = { threads: 1, on_error: :skip, on_warning: :skip }

Bench.row 'pgn2 import, masters', peer: 'Scid', target: 3 do
  input = masters
  ours { import(input, to: scratch) }
  theirs { scid_import }
  # Scid keeps the two games with an illegal move, and makes two of another.
  compare_by { |answer| answer.to_i / 10 }
end

Bench.figure 'pgn2 import, size of the file, masters', unit: '% of PGN', under: 100 do
  100.0 * File.size(database.path) / File.size(masters)
end

{ '' => {}, ' by rating' => { min_elo: 2500 }, ' by date' => { since: 2005 },
  ' by player' => { player: 'anand' } }.each do |filter, criteria|
  Bench.row "Database#explore#{filter}, plies 0 to 30", peer: "Scid's tree", target: criteria.empty? ? 20 : 2 do
    scid_import unless File.exist?(File.join(Bench::SCRATCH, 'scid.si4'))
    lines = openings
    listed = made('openings.txt') { |path| File.write(path, lines.map { "#{_1.join(' ')}\n" }.join) }
    fens = fens_of(lines)
    unfiltered = fens.map { |fen| database.explore(fen:).first[:games] }
    ours { cpu_lap { fens.each { |fen| database.explore(fen:, **criteria, **one_thread) } && unfiltered.join("\n") } }
    theirs { self_timed(run('tkscid', "#{Bench::Inputs::SCID}/tree.tcl", File.join(Bench::SCRATCH, 'scid'), listed)) }
    # Scid's tree has no filter. It also ignores castling rights, and has three more games, so counts are only near.
    compare_by do |counts|
      counts.split.zip(unfiltered).map do |count, ours|
        (count.to_i - ours).abs <= 1 + (ours / 100)
      end
    end
  end
end

counted = lambda do |name, target, &questions|
  Bench.row "Database#count, #{name}", peer: 'a scan', target:, runs: 2 do
    all = instance_exec(&questions)
    text = imported_text
    ours { cpu_lap { all.map { |criteria| database.count(**criteria, **one_thread) } } }
    theirs { cpu_lap { all.map { |criteria| PGN.count(text, **criteria, **one_thread) } } }
  end
end

counted.call('an exact position at any ply', 100) do
  sample_games(8).map.with_index { |game, eighth| { fen: game.fen_list[game.moves.size * eighth / 7] } }
end
counted.call("a player's games", 100) { %w[anand kasparov rapport].map { { player: _1 } } }
counted.call('material', 10) { %w[KRPvKR KQvKR].map { { material: _1 } } }
['position(Nd5 and pd6)', 'position(move "Bxh7" next move "Kxh7")', 'final(mate)'].each do |where|
  counted.call(where, 3) { [{ where: }] }
end

Bench.row "Database#games, a player's games", peer: 'a scan', target: 100, runs: 2 do
  database
  ours { cpu_lap { database.games(player: 'rapport', **one_thread) } }
  theirs { cpu_lap { PGN.read(masters, player: 'rapport', **one_thread.except(:threads)) } }
  compare_by { |games| games.map(&:to_pgn) }
end

Bench.row 'Database#[], a game by its number', peer: 'a scan', target: 100 do
  text = imported_text
  numbers = (1..8).map { |eighth| database.size * eighth / 8 }
  ours { cpu_lap { numbers.map { |number| database[number - 1] } } }
  theirs { cpu_lap { numbers.flat_map { |number| PGN.read(text, games: number, on_warning: :skip) } } }
  compare_by { |games| games.map(&:to_pgn) }
end

Bench.row 'pgn2 explore of a database, from a cold start', peer: 'pgn2 --version', target: 0.5, clock: :wall,
                                                           runs: 20 do
  path = database.path
  ours { pgn2('explore', path, '--moves', 'e4 c5') }
  theirs { pgn2('--version') }
  compare_by(&:empty?)
end

Bench.row 'pgn2 import --append --unique, 1,000 games', peer: 'the whole import', target: 20 do
  input = made('twic-1000.pgn') { |path| PGN.filter(corpus('games/twic.pgn'), path, limit: 1000) }
  path = database.path
  ours do
    FileUtils.cp(path, scratch)
    seconds = cpu_seconds { import(input, to: scratch, options: %w[--append --unique]) }
    Bench::Race::Lap.new(PGN.count(scratch) - 1000, seconds)
  end
  theirs { import(masters, to: scratch).to_i }
end

Bench.figure 'pgn2 import, ten times the games', unit: 'times as long', under: 12 do
  few, many = [[masters], tenfold].map { |sources| cpu_seconds { import(*sources, to: scratch) } }
  many / few
end

Bench.figure 'pgn2 import, peak memory, ten times the games', unit: 'MB', under: 1000 do
  probe = File.expand_path('../harness/peak_memory.rb', __dir__)
  output = run(RbConfig.ruby, '-r', probe, Bench::Programs::PGN2, 'import', *tenfold, '-o', scratch, exits: [0, 1])
  Integer(output.lines.last) * 1024 / 1e6
end

Bench.figure 'Database#explore, ten times the games', unit: 'times as long', under: 2 do
  fens = fens_of(openings)
  few, many = [database, database('tenfold', tenfold)].map do |games|
    Array.new(5) { cpu_lap { fens.each { |fen| games.explore(fen:, **one_thread) } }.seconds }.min
  end
  many / few
end
