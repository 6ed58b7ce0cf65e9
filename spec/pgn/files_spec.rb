# frozen_string_literal: true

require 'pathname'
require 'timeout'

RSpec.describe PGN do
  around { |example| Dir.mktmpdir { |folder| Dir.chdir(folder) { example.run } } }

  let(:text) { roster_game('a') + roster_game('b', '{Hi} 1. d4 $1 {note} (1. c4) 1-0') }

  describe '.parse' do
    it 'never changes its text, and is not changed by it' do
      bytes = text.b
      games = described_class.parse(bytes)
      expect(bytes).to eq(text.b).and have_attributes(encoding: Encoding::BINARY)
      bytes.clear
      expect(events(games)).to eq(%w[a b])
    end

    it 'builds every part under GC stress and compaction', :gc_stress do
      game = described_class.parse(text, where: { 'Event' => /b/ }).first
      expect(game.fen_list.size).to eq(2)
      expect(game.to_pgn).to eq(roster_game('b', '{ Hi } 1. d4 $1 { note } (1. c4) 1-0').chomp)
    end
  end

  describe '.foreach' do
    before { File.write('games.pgn', text) }

    it 'takes a path, a Pathname or an IO, and says where each game was' do
      File.open('games.pgn') do |file|
        ['games.pgn', Pathname('games.pgn'), file].each do |source|
          locations = described_class.read(source).map { _1.location.to_a }
          expect(locations).to eq([['games.pgn', 1, 1], ['games.pgn', 11, 2]])
        end
        expect(file).not_to be_closed
      end
    end

    it 'gives an Enumerator that can be stepped' do
      games = described_class.foreach('games.pgn')
      expect(events([games.next, games.next])).to eq(%w[a b])
    end

    it 'names a missing file, a folder, and arguments of the wrong kind', :untyped do
      expect { described_class.read('absent.pgn') }.to raise_error(Errno::ENOENT, /absent\.pgn/)
      expect { described_class.read('.') }.to raise_error(Errno::EISDIR)
      expect { described_class.read(7) }.to raise_error(TypeError, /path or an IO/)
      expect { described_class.parse(nil) }.to raise_error(TypeError, /String/)
      expect { described_class.parse('', on_error: :ignore) }.to raise_error(ArgumentError, /on_error/)
      expect { described_class.parse('', max_depth: -1) }.to raise_error(ArgumentError, /max_depth/)
    end

    it "lets the IO's own exceptions through" do
      IO.pipe do |reader, _writer|
        expect { Timeout.timeout(0.05) { described_class.read(reader) } }.to raise_error(Timeout::Error)
      end
      expect { described_class.read(StringIO.new.tap(&:close)) }.to raise_error(IOError, /not opened/)
    end
  end

  describe '.write' do
    it 'writes games that read back, to a path or an IO' do
      io = StringIO.new
      games = described_class.parse(text)
      expect([io, 'out.pgn'].map { described_class.write(_1, games, comments: false) }).to eq([2, 2])
      expect([io.string, File.read('out.pgn')]).to all(eq(roster_game('a') + roster_game('b', '1. d4 $1 (1. c4) 1-0')))
    end

    it 'can stream a file onto itself' do
      File.write('games.pgn', text, perm: 0o600)
      described_class.write('games.pgn', described_class.foreach('games.pgn', where: { 'Event' => 'a' }))
      expect([File.read('games.pgn'), File.stat('games.pgn').mode & 0o777]).to eq([roster_game('a'), 0o600])
    end

    it 'leaves the old file, and no other, when a game cannot be written' do
      File.write('games.pgn', text)
      games = [PGN::Game.new(%w[e4]), PGN::Game.new(['e4 }'])]
      expect { described_class.write('games.pgn', games) }.to raise_error(ArgumentError, /cannot hold the move/)
      expect([Dir.children('.'), File.read('games.pgn')]).to eq([['games.pgn'], text])
    end
  end

  it 'gives hashes through Parser' do
    expect(PGN::Parser.new.parse('[A "1"] {c} 1. e4 *'))
      .to eq([{ tags: { 'A' => '1' }, result: '*', moves: ['e4'], pgn: '[A "1"] {c} 1. e4 *', comment: 'c' }])
  end
end
