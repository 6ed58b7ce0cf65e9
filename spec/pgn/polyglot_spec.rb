# frozen_string_literal: true

RSpec.describe PGN::Polyglot do
  include Books

  describe '.key' do
    {
      '' => 0x463b96181691fc9c, 'e4' => 0x823c9b50fd114196, 'e4 d5' => 0x0756b94461c50fb0,
      'e4 d5 e5' => 0x662fafb965db29d4, 'e4 d5 e5 f5' => 0x22a48b5a8e47ff78, 'e4 d5 e5 f5 Ke2' => 0x652a607ca3f242c1,
      'e4 d5 e5 f5 Ke2 Kf7' => 0x00fdd303c946bdd9, 'a4 b5 h4 b4 c4' => 0x3c8123ea7b067637,
      'a4 b5 h4 b4 c4 bxc3 Ra3' => 0x5c3f9b829b279560
    }.each do |moves, key|
      it "is the format's test key after '#{moves}'" do
        expect(described_class.key(after(*moves.split))).to eq(key)
      end
    end

    it 'counts the en passant file beside a pinned pawn' do
      keys = %w[d6 -].map { |square| described_class.key(PGN::Position.from_fen("8/8/8/K2pP2r/8/8/8/7k w - #{square}")) }
      expect(keys.reduce(:^)).to eq(0x1C99DED33CB890A1) # The format's number for the d-file.
    end
  end

  describe '.merge' do
    let(:books) do
      [write_book('a.bin', [Books::START_KEY, 'e2e4', 5], [Books::START_KEY, 'g2g4', 0], [0, 'a1b1', 9]),
       write_book('b.bin', [Books::START_KEY, 'd2d4', 6], [Books::START_KEY, 'e2e4', 2, 7],
                  [Books::AFTER_E4_KEY, 'c7c5', 3], [Books::AFTER_E4_KEY, 'a1a1', 3])]
    end

    it 'adds up the weights, and leaves out headers and empty records' do
      expect(described_class.merge(books, 'out.bin')).to eq(4)
      expect(records('out.bin')).to eq(
        [[Books::START_KEY, code('e2e4'), 7, 7], [Books::START_KEY, code('d2d4'), 6, 0],
         [Books::START_KEY, code('g2g4'), 0, 0], [Books::AFTER_E4_KEY, code('c7c5'), 3, 0]]
      )
    end

    it 'can let the first book decide a position' do
      described_class.merge(books, 'out.bin', overlap: :first)
      expect([weights('out.bin'), weights('out.bin', after('e4'))]).to eq([[['e4', 5], ['g4', 0]], [['c5', 3]]])
    end

    it 'scales a position to 16 bits, and no move down to 0' do
      write_book('a.bin', [Books::START_KEY, 'e2e4', 60_000], [Books::START_KEY, 'd2d4', 20_000])
      write_book('b.bin', [Books::START_KEY, 'b2b3', 1], [Books::AFTER_E4_KEY, 'c7c5', 3])
      described_class.merge(%w[a.bin a.bin a.bin b.bin], 'out.bin')
      expect(weights('out.bin')).to eq([['e4', 65_535], ['d4', 21_845], ['b3', 1]])
      expect(weights('out.bin', after('e4'))).to eq([['c5', 3]])
    end

    it 'may replace one of its books, or write to an IO' do
      described_class.merge(books, stream = StringIO.new(''.b))
      described_class.merge(books, 'a.bin')
      expect(weights('a.bin').first).to eq(['e4', 7])
      expect(stream.string).to eq(File.binread('a.bin'))
    end

    it 'leaves the old file when a book is bad' do
      File.write('out.bin', 'old')
      File.write('bad.bin', 'short')
      expect { described_class.merge([*books, 'bad.bin'], 'out.bin') }.to raise_error(PGN::CorruptFileError, /bad\.bin/)
      expect([File.read('out.bin'), Dir.children('.').sort]).to eq(['old', %w[a.bin b.bin bad.bin out.bin]])
    end

    it 'refuses a wrong call' do
      expect { described_class.merge([], 'out.bin') }.to raise_error(PGN::InvalidArgumentError, /no book/)
      expect { described_class.merge(books, 'out.bin', overlap: :last) }.to raise_error(ArgumentError, /:sum or :first/)
    end

    it 'keeps every record of a real book', :corpus, :untyped do
      real = corpus('polyglot/performance.bin')
      described_class.merge(real, 'out.bin')
      expect(records('out.bin').sort == records(real).sort).to be(true)
    end
  end
end
