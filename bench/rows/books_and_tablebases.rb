# frozen_string_literal: true

# The same seeded positions on each run, spread evenly over the tables of three and four pieces.
endgames = lambda do |folder, count|
  random = Random.new(1)
  names = Dir.glob('*.rtbw', base: folder).map { |file| File.basename(file, '.rtbw') }.reject { _1.size > 5 }
  names.cycle.first(count).map do |name|
    squares = name.sub(/v(.*)/) { Regexp.last_match(1).downcase }.ljust(64, '1').chars.shuffle(random:)
    PGN::Position.from_fen("#{squares.each_slice(8).map(&:join).join('/').gsub(/1+/, &:size)} " \
                           "#{%w[w b].sample(random:)} - -")
  rescue PGN::InvalidPositionError
    redo
  end
end

{ wdl: 20_000, dtz: 3000 }.each do |metric, count|
  Bench.row "Syzygy##{metric}", peer: 'python-chess', target: 30 do
    folder = corpus('syzygy')
    positions = endgames.call(folder, count)
    tables = PGN::Syzygy.open(folder)
    python = python_peer('probe_tables')
    probe = tables.method(metric)
    positions.each(&probe) # Opens the tables, off the clock, as the peer does.
    ours { positions.map(&probe) }
    theirs { self_timed(run(python, metric, folder, stdin: positions.map(&:fen).join("\n"))) }
    compare_by { |values| Array(values).join(' ') }
  end
end

%w[performance.bin ours].each do |name|
  Bench.row "Book#entries, #{name == 'ours' ? 'a book built here' : name}", peer: 'python-chess' do
    games = Bench::Inputs::SAMPLES.map { |file| corpus(file) }
    path = corpus("polyglot/#{name}") unless name == 'ours'
    path ||= made('book.bin') { |draft| PGN::Polyglot.build(games, draft, min_games: 1) }
    positions = games.flat_map { |file| PGN.foreach(file).flat_map { |game| game.positions.first(30) } }.uniq
    book = PGN::Polyglot::Book.open(path)
    python = python_peer('read_book')
    ours { positions.map { |position| book.entries(position) } }
    theirs { self_timed(run(python, path, stdin: positions.map(&:fen).join("\n"))) }
    compare_by do |found|
      next found if found.is_a?(String)

      found.map { |entries| "#{entries.map { "#{_1.uci}/#{_1.weight}/#{_1.learn}" }.join(' ')};" }.join
    end
  end
end

Bench::Inputs::COLLECTIONS.each do |collection|
  Bench.row "pgn2 book build, #{collection}", peer: 'polyglot make-book', target: 5, runs: 2 do
    input = all_games(collection)
    our_book, their_book = %w[ours.bin theirs.bin].map { |name| File.join(Bench::SCRATCH, name) }
    ours { pgn2(%w[book build --max-ply 30 --min-games 3 --threads 1], input, '-o', our_book) && our_book }
    theirs { run(%w[polyglot make-book -max-ply 30 -min-game 3 -pgn], input, '-bin', their_book) && their_book }
    # Positions only: polyglot halves a position's counts to keep them in 16 bits, and so loses its rarest moves.
    compare_by { |book| File.binread(book).scan(/(.{8}).{8}/mn).uniq.sort }
  end
end
