# frozen_string_literal: true

require 'pathname'

RSpec.describe PGN::Polyglot::Book do
  include Books

  def book_for(fen, *moves, chess960: false)
    position = PGN::Position.from_fen(fen, chess960:)
    key = PGN::Polyglot.key(position)
    described_class.open(write_book('one.bin', *moves.map { |move| [key, move, 1] })).entries(position)
  end

  let(:start) { PGN::Position.start }
  let(:path) do
    write_book('book.bin', [1, 'a2a3', 9], [Books::START_KEY, 'd2d4', 10], [Books::START_KEY, 'g2g4', 0],
               [Books::START_KEY, 'e2e5', 99], [Books::START_KEY, 'a1a1', 99], [Books::START_KEY, 'e2e4', 30, 7],
               [Books::AFTER_E4_KEY, 'f7f6', 0])
  end
  let(:book) { described_class.open(Pathname(path)) }

  it 'gives the legal moves, the heaviest first' do
    expect(book.entries(start).map(&:to_a)).to eq([['e2e4', 'e4', 30, 7], ['d2d4', 'd4', 10, 0], ['g2g4', 'g4', 0, 0]])
    expect(book.best(start)).to have_attributes(uci: 'e2e4', san: 'e4', weight: 30, learn: 7)
    expect(book.size).to eq(7)
  end

  it 'has nothing for a position that is out of the book' do
    expect([book.entries(after('h4')), book.best(after('h4')), book.sample(after('h4'))]).to eq([[], nil, nil])
  end

  it 'samples in proportion to the weights, and repeatably' do
    draws = Array.new(2) { Random.new(1).then { |random| Array.new(400) { book.sample(start, random:).san } } }
    expect(draws.first).to eq(draws.last)
    expect(draws.first.tally).to match('e4' => be_within(30).of(300), 'd4' => be_within(30).of(100))
  end

  it 'never chooses a move of weight 0' do
    expect([book.best(after('e4')), book.sample(after('e4'))]).to eq([nil, nil])
  end

  it 'reads a king taking its rook as castling' do
    entries = book_for('r3k2r/8/8/8/8/8/8/R3K2R w KQkq -', 'e1h1', 'e1a1')
    expect(entries.map { |entry| [entry.uci, entry.san] }).to eq([%w[e1g1 O-O], %w[e1c1 O-O-O]])
  end

  it "reads the king's two steps as castling too" do
    expect(book_for('r3k2r/8/8/8/8/8/8/R3K2R b KQkq -', 'e8c8').map(&:san)).to eq(['O-O-O'])
  end

  it 'lets a rook play e1h1' do
    expect(book_for('k7/8/8/8/8/8/1K6/4R3 w - -', 'e1h1').map { [_1.uci, _1.san] }).to eq([%w[e1h1 Rh1]])
  end

  it "tells castling from a king's step in Chess960" do
    entries = book_for('k7/8/8/8/8/8/8/5K1R w H -', 'f1h1', 'f1g1', chess960: true)
    expect(entries.map { |entry| [entry.uci, entry.san] }).to eq([%w[f1h1 O-O], %w[f1g1 Kg1]])
  end

  it 'reads promotions' do
    expect(book_for('8/P7/8/7k/8/8/8/K7 w - -', 'a7a8n', 'a7a8q', 'a7a8').map(&:san)).to eq(%w[a8=N a8=Q])
  end

  it 'closes after its block, even one that raises' do
    expect(described_class.open(path, &:size)).to eq(7)
    lent = nil
    expect { described_class.open(path) { |book| raise((lent = book).path) } }.to raise_error('book.bin')
    expect(lent).to be_closed.and have_attributes(inspect: '#<PGN::Polyglot::Book "book.bin" (closed)>')
    expect { lent.entries(start) }.to raise_error(PGN::ClosedError, 'the book is closed')
  end

  { '' => /empty/, "\0" * 40 => /multiple of 16/, "[Event \"Hastings\"]\n\n1. e4 e5 1-0" => /out of order/ }
    .each do |bytes, reason|
    it "refuses a file that is #{reason.source}" do
      File.binwrite('bad.bin', bytes)
      expect { described_class.open('bad.bin') }.to raise_error(PGN::CorruptFileError, /\Abad\.bin: .*#{reason}/)
    end
  end

  it 'names a file that cannot be read' do
    expect { described_class.open('absent.bin') }.to raise_error(be_a(Errno::ENOENT).and(be_a(PGN::Error)), /absent/)
    expect { described_class.open('.') }.to raise_error(Errno::EISDIR)
    File.mkfifo('pipe')
    expect { described_class.open('pipe') }.to raise_error(PGN::CorruptFileError, /not a regular file/)
  end

  it 'outlives the emptying of its file' do
    File.binwrite('large.bin', ("\0" * (3 << 20)).b + File.binread(path))
    small = book
    large = described_class.open('large.bin')
    expect(large.best(start).san).to eq('e4')
    [path, 'large.bin'].each { |file| File.truncate(file, 0) }
    expect(small.best(start).san).to eq('e4')
    expect { large.best(start) }.to raise_error(PGN::CorruptFileError, /cut short while open/)
  end

  it 'takes a FEN, a game or a node for a position' do
    fen = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1'
    replies = described_class.open(write_book('replies.bin', [Books::AFTER_E4_KEY, 'c7c5', 1]))
    variation = PGN.parse('1. d4 (1. e4 e5) *').first.root.children.last
    [fen, PGN::FEN.new(fen), PGN::EPD.new(fen), PGN::Game.new(%w[e4]), variation].each do |source|
      expect(PGN::Polyglot.key(source)).to eq(Books::AFTER_E4_KEY)
      expect([*replies.entries(source), replies.best(source), replies.sample(source)].map(&:san)).to eq(%w[c5] * 3)
    end
  end

  describe '#each' do
    it 'gives the records as they are stored, without a move for a header or a blank one' do
      stored = [[0, 'a1b2', 1, 2], [5, 'e1h1', 0, 0], [5, 'b7a8n', 65_535, 9], [6, 'a1a1', 0, 0],
                [(2**64) - 1, 'h2h1q', 3, (2**32) - 1]]
      listed = described_class.open(write_book('few.bin', *stored))
      expect(listed.map(&:uci)).to eq([nil, 'e1h1', 'b7a8n', nil, 'h2h1q'])
      expect(listed.map { [_1.key, _1.weight, _1.learn] }).to eq(stored.map { _1.values_at(0, 2, 3) })
    end

    it 'goes through a long book' do
      long = described_class.open(write_book('long.bin', *(1..2049).map { |key| [key, 'e2e4', 1] }))
      expect(long.each.size).to eq(2049)
      expect(long.map(&:key)).to eq([*1..2049])
      expect(long.each(&:itself)).to be(long)
      expect { long.each { long.close } }.to raise_error(PGN::ClosedError)
    end
  end

  it 'refuses arguments of the wrong kind', :untyped do
    expect { book.entries(nil) }.to raise_error(PGN::WrongTypeError, /Position, Game, Node or FEN/)
    expect { book.entries('e4') }.to raise_error(PGN::InvalidPositionError, /e4/)
    expect { book.sample(start, random: 1) }.to raise_error(PGN::WrongTypeError, /random/)
    expect { described_class.open(nil) }.to raise_error(PGN::WrongTypeError, /path/)
    expect { described_class.open("a\0b") }.to raise_error(PGN::InvalidArgumentError, /path/)
  end

  it 'keeps its values through garbage collection', :gc_stress do
    expect(book.entries(start).map(&:san)).to eq(%w[e4 d4 g4])
  end

  it 'follows the Lasker trap through a real book', :corpus do
    line = %w[d4 d5 c4 e5 dxe5 d4 e3 Bb4+ Bd2 dxe3 Bxb4 exf2+ Ke2 fxg1=N+]
    described_class.open(corpus('polyglot/lasker-trap.bin')) do |book|
      replies = (1...line.size).step(2).map { |ply| book.best(after(*line.first(ply))).san }
      expect(replies).to eq(line.each_slice(2).map(&:last))
    end
  end
end
