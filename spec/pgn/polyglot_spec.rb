# frozen_string_literal: true

require 'pathname'
require 'zlib'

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
      keys = %w[d6 -].map do |square|
        described_class.key(PGN::Position.from_fen("8/8/8/K2pP2r/8/8/8/7k w - #{square}"))
      end
      expect(keys.reduce(:^)).to eq(0x1C99DED33CB890A1) # The format's number for the d-file.
    end
  end

  describe '.build' do
    def build(games, **options)
      File.write('games.pgn', games.map { |game| "[Event \"?\"]\n#{game}\n\n" }.join)
      described_class.build('games.pgn', 'book.bin', min_games: 1, **options)
    end

    it 'gives 2 for a win and 1 for a draw or no result, and drops a move that only lost' do
      expect(build(['1. e4 e5 1-0', '1. e4 c5 1/2-1/2', '1. d4 *', '1. g4 e5 0-1'])).to eq(4)
      expect([weights('book.bin'), weights('book.bin', after('e4'))]).to eq([[['e4', 3], ['d4', 1]], [['c5', 1]]])
    end

    it 'joins transpositions, and keeps the moves that were played often enough' do
      build(['1. d4 d5 2. Nf3 Nf6 *', '1. Nf3 d5 2. d4 Nf6 *'], min_games: 2)
      expect(records('book.bin')).to eq([[described_class.key(after('d4', 'd5', 'Nf3')), code('g8f6'), 2, 0]])
    end

    it 'stops at max_ply or a null move, and ignores variations' do
      expect(build(['1. e4 (1. d4) e5 2. Nf3 *'], max_ply: 2)).to eq(2)
      expect(build(['1. e4 -- 2. Nf3 *'], max_ply: 10**30)).to eq(1)
    end

    it 'stores castling as the king taking its rook, and promotions, from any start' do
      build(['[FEN "4k3/8/8/8/8/8/p7/4K2R w K - 0 1"] 1. O-O a1=N *'])
      expect(records('book.bin').map { _1[1] }).to contain_exactly(code('e1h1'), code('a2a1n'))
    end

    it 'scales weights to 16 bits', :untyped do
      build((['1. e4 1-0'] * 40_000) + (['1. d4 1-0'] * 8000) + ['1. b3 *'])
      expect(weights('book.bin')).to eq([['e4', 65_535], ['d4', 13_107], ['b3', 1]])
    end

    it 'writes a book that opens even when no move is left' do
      expect(build(['1. e4 1-0'], min_games: 2)).to eq(0)
      expect(weights('book.bin')).to eq([])
    end

    it 'raises at a bad game and leaves the old book, or reports it and counts none of its moves' do
      games = ['1. d4 1-0', '1. e4 e5 2. Ke3 1-0', '1. d4 1-0']
      File.write('book.bin', 'old')
      expect { build(games) }.to raise_error(PGN::ParseError, /games\.pgn:5:.*game 2: illegal move/)
      expect([File.read('book.bin'), Dir.children('.').sort]).to eq(['old', %w[book.bin games.pgn]])
      build(games, on_error: (errors = []).method(:push))
      expect([weights('book.bin'), errors.map(&:game_number)]).to eq([[['d4', 4]], [2]])
    end

    it 'replays past max_ply only when asked to validate' do
      expect(build(['1. e4 e5 2. Ke3 1-0'], max_ply: 1)).to eq(1)
      expect { build(['1. e4 e5 2. Ke3 1-0'], max_ply: 1, validate: true) }.to raise_error(PGN::ParseError, /Ke3/)
    end

    it 'files each move of random games under the key of its position', :untyped do
      random = Random.new(1)
      # In the last, castling short swaps the king and the rook.
      starts = Array.new(15) { PGN::Position.chess960(random.rand(960)) }
      games = starts.map do |start|
        PGN::Game.from_position(start).tap do |game|
          80.times do
            moves = game.current_position.legal_moves_san
            move = moves.grep(/O|=/).first || moves.sample(random:)
            game.push(move) if move
          end
        end
      end
      PGN.write('games.pgn', games)
      described_class.build('games.pgn', 'book.bin', min_games: 1, max_ply: 80)
      keys = games.flat_map { |game| game.positions[...-1].map { |position| described_class.key(position) } }
      expect(records('book.bin').map(&:first).uniq).to eq(keys.uniq.sort)
    end

    it 'reads several sources, compressed or open' do
      Zlib::GzipWriter.open('games.gz') { |file| file.write('1. e4 1-0') }
      described_class.build([Pathname('games.gz'), StringIO.new('1. e4 *'), 'games.gz'], Pathname('book.bin'))
      expect(weights('book.bin')).to eq([['e4', 5]])
    end

    it 'refuses a wrong call', :untyped do
      expect { build([], max_ply: 0) }.to raise_error(PGN::InvalidArgumentError, /max_ply/)
      expect { build([], min_games: '3') }.to raise_error(PGN::InvalidArgumentError, /min_games/)
      expect { build([], wher: {}) }.to raise_error(PGN::InvalidArgumentError, /wher/)
      expect { described_class.build([], 'book.bin') }.to raise_error(PGN::InvalidArgumentError, /no games/)
      expect { described_class.build('games.pgn', './games.pgn') }.to raise_error(ArgumentError, /replace the games/)
    end

    it "writes the records of polyglot's own make-book, on any number of threads", :corpus, :untyped do
      games = corpus('games/twic.pgn')
      command = ['polyglot', 'make-book', '-pgn', games, '-bin', 'peer.bin', '-max-ply', '30', '-min-game', '3']
      system({ 'PATH' => "#{ENV.fetch('PATH')}:/usr/games" }, *command, out: File::NULL, exception: true)
      [1, 3].each { |threads| described_class.build(games, "#{threads}.bin", threads:) }
      expect(records('1.bin').sort).to eq(records('peer.bin').sort)
      expect(File.binread('3.bin')).to eq(File.binread('1.bin'))
      expect(weights('peer.bin').first).to eq(weights('1.bin').first).and start_with('e4')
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
