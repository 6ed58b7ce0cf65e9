# frozen_string_literal: true

RSpec.describe PGN::Database do
  include Databases::Folder

  let(:path) { file('games.pgndb') }
  let(:text) do
    tagged_game('a', '1. e4 c5 2. Nf3 1-0', White: 'Carlsen, M', WhiteElo: '2850') +
      tagged_game('b', '1. Nf3 c5 2. e4 d6 0-1', Black: 'Carlsen, M', WhiteElo: '2600') +
      tagged_game('c', '1. e4 c5 2. c3 1/2-1/2', White: 'Schlechter, Carl', WhiteElo: '2700')
  end
  let(:database) { described_class.create(path, StringIO.new(text)) }

  def stored(text, **options, &) = described_class.create(path, StringIO.new(text), **options, &)

  it 'gives a game by its number, from either end', :untyped do
    expect(database.size).to eq(3)
    expect(events([database[0], database[-1], database[-3]])).to eq(%w[a c a])
    expect([database[3], database[-4], database[2**70]]).to all(be_nil)
    expect { database['1'] }.to raise_error(TypeError)
  end

  it 'places a game by its number, and stores that place' do
    expect(database[1].location.to_a).to eq([path, nil, 2])
    expect(Marshal.load(Marshal.dump(database[1])).location.to_s).to eq("#{path}: game 2")
    rows = StringIO.new(+'').tap { PGN.export(path, _1, to: :jsonl, result: '0-1') }.string
    expect(JSON.parse(rows)['game']).to eq("#{path}:1")
  end

  it 'explores by any move order' do
    expect(database.explore(moves: 'e4 c5 Nf3')).to match([include(san: 'd6', games: 1, black_wins: 1)])
    expect(database.explore(moves: 'e4 c5').map { _1.values_at(:san, :average_rating) })
      .to eq([['Nf3', 2850], ['c3', 2700]])
  end

  it 'gives pages of games' do
    expect(events(database.games(order: '-WhiteElo'))).to eq(%w[a c b])
    expect(events(database.games(order: :WhiteElo, offset: 1, limit: 1))).to eq(%w[c])
    expect(events(database.games(moves: 'e4 c5', offset: 1))).to eq(%w[c])
    expect(events(database.games(where: PGN::Query.new(limit: 2), offset: 1, limit: 9))).to eq(%w[b])
    expect([database.games(limit: 0), database.games(offset: 2**80)]).to all(be_empty)
    expect { database.games(offset: -1) }.to raise_error(ArgumentError, /offset/)
    expect { database.games(order: 'Elo') }.to output(/no game has the tag Elo/).to_stderr
  end

  it 'lists the players that a name finds' do
    expect(database.players('carl')).to eq([{ name: 'Carlsen, M', games: 2 }, { name: 'Schlechter, Carl', games: 1 }])
    expect(database.players('carl', limit: 1).size).to eq(1)
    expect(database.players('tal')).to eq([])
  end

  it 'appends only the games that it lacks' do
    more = text + tagged_game('d', '1. d4 1-0')
    expect(database.import(StringIO.new(more), unique: true)).to eq(1)
    expect { database.import(StringIO.new(more), unique: true) }.not_to(change { File.binread(path) })
    expect(events(database.each)).to eq(%w[a b c d])
  end

  it 'sees what another handle has appended' do
    database
    described_class.open(path) { |other| other.import(StringIO.new(text)) }
    expect([database.size, database.count(player: 'carlsen')]).to eq([6, 4])
  end

  it 'leaves out a bad game, or by default imports nothing' do
    bad = tagged_game('bad', '1. e5 1-0') + text
    expect { database.import(StringIO.new(bad)) }.to raise_error(PGN::ParseError, /game 1: illegal move/)
    expect(database.size).to eq(3)
    expect(database.import(StringIO.new(bad), on_error: :skip)).to eq(3)
  end

  it 'refuses a game that reads differently without the next one' do
    expect { stored("*1. e4 e5 1-0\n1. d4 d5 0-1*\n") }.to raise_error(PGN::ParseError, /cannot be stored alone/)
  end

  it 'ends a game that its file left open before the next import follows it' do
    stored('1. e4 e5') do |database|
      expect(filtered(database)).to eq('1. e4 e5')
      database.import(StringIO.new('1. d4 d5'))
      expect(PGN.parse(filtered(database)).map { _1.moves.map(&:notation) }).to eq([%w[e4 e5], %w[d4 d5]])
    end
  end

  it 'remembers the language and the encoding that the games were read in' do
    text = %([White "Таль"]\n\n1. e4 e5 2. Re2 *\n).encode('Windows-1251')
    stored(text, language: :fr, encoding: 'Windows-1251') do |database|
      copy = described_class.create(file('copy.pgndb'), database)
      expect([database[0], *PGN.read(path), copy[0]].map { [_1.tags['White'], _1.moves.last.notation] })
        .to all(eq(%w[Таль Ke2]))
    end
  end

  it 'refuses what a stricter reader would refuse in the games that went in' do
    stored(tagged_game('deep', '1. e4 (1. d4 (1. c4)) 1-0')) do |database|
      expect { database.count(fen: PGN::FEN::INITIAL, max_depth: 1) }.to raise_error(PGN::LimitError)
      expect { database.count(max_game_bytes: 20) }.to raise_error(PGN::LimitError)
    end
    ['1. e2e4 *', 'PGN: 1. d4 *', %(Club bulletin\n\n[White "A"]\n\n1. d4 *)].each do |text|
      stored(text) { |database| expect { database.count(strict: true) }.to raise_error(PGN::ParseError) }
    end
    stored("% an escaped line\n1. d4 *") { |database| expect(database.count(strict: true)).to eq(1) }
  end

  it 'is known by its first bytes, and so is PGN' do
    database
    File.rename(path, file('games.pgn'))
    expect(File.open(file('games.pgn')) { |io| events(PGN.read(io)) }).to eq(%w[a b c])
    expect(PGN.count([file('games.pgn'), file('text.pgndb', text)])).to eq(6)
    expect(PGN.count(file('notes.pgn', "pgn2 database, exported\n\n#{text}"))).to eq(3)
  end

  it 'says why it cannot be read from a stream' do
    expect { PGN.parse(File.binread(database.path)) }.to raise_error(PGN::ParseError, /pgn2 database, which is read/)
  end

  it 'opens nothing else' do
    expect { described_class.open(file('a.pgn', text)) }.to raise_error(PGN::CorruptFileError, /not a pgn2 database/)
    expect { described_class.open(file('none.pgndb')) }.to raise_error(Errno::ENOENT)
    expect { described_class.open(folder) }.to raise_error(Errno::EISDIR)
  end

  it 'is cut into shards by its games' do
    expect((1..5).map { filtered(database, shard: [_1, 5]) }.join).to eq(text)
    expect((1..3).map { database.count(shard: [_1, 3]) }.max).to be < 3
  end

  it 'serves threads and forked children' do
    expected = PGN.explore(StringIO.new(text), min_elo: 1, invert: true)
    ask = -> { Array.new(20) { database.explore(min_elo: 1, invert: true) }.uniq }
    database
    expect(Array.new(4) { Thread.new(&ask) }.map(&:value)).to all(eq([expected]))
    expect(Process.wait2(fork { exit!(ask.call == [expected] && database.import(StringIO.new(text)) == 3) }).last)
      .to be_success
    expect(database.size).to eq(6)
  end

  it 'stays open when a copy is closed' do
    database.dup.close
    expect(database.size).to eq(3)
  end

  it 'answers nothing once it is closed' do
    database.close
    expect(database).to be_closed
    expect(database.inspect).to end_with('(closed)>')
    [-> { database.count }, -> { database[0] }, -> { database.import([]) }].each do |call|
      expect(&call).to raise_error(PGN::ClosedError)
    end
  end

  it 'builds its games while Ruby collects', :gc_stress do
    expect(events(database.games(order: 'WhiteElo', limit: 2))).to eq(%w[b c])
  end
end
