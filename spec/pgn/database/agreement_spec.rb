# frozen_string_literal: true

# The scan of the files that went in is the reference for every answer.
RSpec.describe PGN::Database, 'beside a scan' do
  include Databases::Folder

  # The games that `explore` leaves out are counted in a warning, which the specs of variants compare.
  before { allow(Warning).to receive(:warn) }

  def expect_same(database, sources, query, fen)
    aggregate_failures(query.inspect) do
      scanned = filtered(sources, **query)
      expect(filtered(database, **query)).to eq(scanned)
      expect(database.count(**query)).to eq(PGN.count(sources, **query))
      expect(database.explore(**query, fen:)).to eq(PGN.explore(sources, **query, fen:)), "#{query} at #{fen}"
      expect_same_games(database, scanned, query)
    end
  end

  def expect_same_games(database, scanned, query)
    expect(database.games(**query).map(&:to_pgn)).to eq(PGN.parse(scanned).map(&:to_pgn))
    expect(database.each(**query).map(&:pgn)).to eq(database.games(**query).map(&:pgn))
  end

  [1, 2].each do |seed|
    it "gives the same answers to random queries after random appends (seed #{seed})", :untyped do
      random = RandomCollection.new(seed + Integer(ENV.fetch('PGN2_SEED', 0)))
      sources = []
      described_class.create(file('games.pgndb'), []) do |database|
        # Sixteen small ones in a row are merged.
        [400, 1, 0, 60, *[2] * 17, 150].rotate(seed - 1).each_with_index do |size, index|
          sources << file("#{index}.pgn", random.games(size))
          expect(database.import(sources.last)).to eq(size)
          next if size.zero?

          (size > 100 ? 25 : 1).times { expect_same(database, sources, random.query, random.fen) }
        end
        expect(database.stats).to eq(PGN.stats(sources))
      end
    end
  end

  it 'explores every position as the scan does, with no filter', :untyped do
    random = RandomCollection.new(3)
    source = file('games.pgn', random.games(600))
    described_class.create(file('games.pgndb'), source) do |database|
      fens = Array.new(120) { random.fen }
      expect(fens.map { database.explore(fen: _1) }).to eq(fens.map { PGN.explore(source, fen: _1) })
    end
  end

  it 'orders pages as sort does, and counts players as stats does', :untyped do
    source = file('games.pgn', RandomCollection.new(4).games(300))
    described_class.create(file('games.pgndb'), source) do |database|
      ['-WhiteElo', 'Date,-Round', 'Result,White', 'Extra60,Black'].each do |by|
        sorted = PGN.parse(StringIO.new(''.b).tap { PGN.sort(source, _1, by:, min_plies: 1) }.string)
        page = database.games(order: by, min_plies: 1, offset: 40, limit: 20)
        expect(page.map(&:to_pgn)).to eq(sorted[40, 20].map(&:to_pgn))
      end
      expect(database.players).to match_array(PGN.stats(source, top: 100)[:players])
    end
  end

  it 'drops the same duplicates when it appends' do
    random = RandomCollection.new(5)
    sources = Array.new(3) { |index| file("#{index}.pgn", random.games(80)) }
    [{ unique: true }, { unique_by: %w[moves] }, { unique_by: %w[White Round] }].each do |options|
      described_class.create(file('games.pgndb'), []) do |database|
        sources.each { |source| database.import(source, **options) }
        expect(database.each.map(&:to_pgn)).to eq(PGN.parse(filtered(sources, **options)).map(&:to_pgn))
      end
    end
  end

  it 'answers about real games as the scan does', :corpus, :untyped do
    sources = %w[lichess twic].map { |name| corpus("games/#{name}.pgn") }
    described_class.create(file('games.pgndb'), sources) do |database|
      random = Random.new(1)
      Array.new(6) { database[random.rand(database.size)].fen_list }.each do |fens|
        expect_same(database, sources, { fen: fens.sample(random:) }, fens.first(20).sample(random:))
      end
      expect_same(database, sources, { material: 'KRPvKR' }, nil)
      expect_same(database, sources, { where: 'position(clock < 2 and check) or WhiteElo > 2750' }, nil)
    end
  end
end
