# frozen_string_literal: true

require 'json'

RSpec.describe 'pgn2 book' do
  include Books

  let(:games) { "1. e4 e5 1-0\n\n1. e4 c5 1/2-1/2\n\n1. d4 d5 1/2-1/2\n" }

  before { File.write('games.pgn', games) }

  describe 'build' do
    it 'writes a book, and says how large' do
      expect(pgn2(*%w[book build games.pgn --min-games 1 --max-ply 1 -o book.bin]))
        .to have_attributes(status: 0, stdout: '', stderr: "2 moves from 3 games\n")
      expect(weights('book.bin')).to eq([['e4', 3], ['d4', 1]])
    end

    it 'goes from standard input to standard output' do
      expect(pgn2(*%w[book build --min-games 2], stdin: games).stdout.b)
        .to eq([Books::START_KEY, code('e2e4'), 3, 0].pack(Books::LAYOUT))
    end

    it 'reports and saves a bad game, and goes on' do
      run = pgn2(*%w[book build - games.pgn --min-games 2 --rejects bad.pgn -o book.bin], stdin: '1. e4 e4 1-0')
      expect(run).to have_attributes(status: 1, stderr: /game 1: illegal move.*\n1 move from 3 games\n\z/)
      expect([weights('book.bin'), File.read('bad.pgn').strip]).to eq([[['e4', 3]], '1. e4 e4 1-0'])
    end

    it 'checks the rest of each game on request' do
      runs = [[], %w[--validate]].map { |words| pgn2(*%w[book build --max-ply 1], *words, stdin: '1. e4 e4 *') }
      expect(runs.map(&:status)).to eq([0, 1])
    end

    it 'explains an empty book' do
      expect(pgn2(*%w[book build games.pgn -o book.bin]).stderr).to match(/\A0 moves .*--min-games/)
    end

    it 'writes over neither the games nor a terminal' do
      expect(pgn2(*%w[book build games.pgn -o games.pgn])).to have_attributes(status: 2, stderr: /replace the games/)
      terminal = StringIO.new.tap { |io| io.define_singleton_method(:tty?) { true } }
      status = PGN::CLI.run(%w[book build games.pgn], stdout: terminal, stderr: StringIO.new)
      expect([status, terminal.string, File.read('games.pgn')]).to eq([2, '', games])
    end
  end

  describe 'merge' do
    before { %w[e2e4 d2d4].each { |move| write_book("#{move}.bin", [Books::START_KEY, move, 1]) } }

    it 'joins books, or prefers the first' do
      expect(pgn2(*%w[book merge e2e4.bin d2d4.bin -o all.bin]).stderr).to eq("2 moves from 2 books\n")
      pgn2(*%w[book merge e2e4.bin d2d4.bin --overlap first -o first.bin])
      expect([weights('all.bin'), weights('first.bin')]).to eq([[['d4', 1], ['e4', 1]], [['e4', 1]]])
    end

    it 'tells a bad book from a wrong call' do
      expect(pgn2(*%w[book merge e2e4.bin games.pgn -o out.bin])).to have_attributes(status: 1, stderr: /games\.pgn/)
      expect(pgn2(*%w[book merge absent.bin -o out.bin])).to have_attributes(status: 2, stderr: /absent\.bin/)
      expect(File).not_to exist('out.bin')
    end
  end

  describe 'probe' do
    before do
      write_book('book.bin', [Books::START_KEY, 'g1f3', 1], [Books::START_KEY, 'e2e4', 3],
                 [Books::AFTER_E4_KEY, 'c7c5', 2, 9])
    end

    it 'lists the moves of the starting position' do
      expect(pgn2(*%w[book probe book.bin])).to have_attributes(status: 0, stdout: <<~TEXT)
        Move     UCI    Weight   Share
        e4       e2e4        3   75.0%
        Nf3      g1f3        1   25.0%
      TEXT
    end

    it 'takes a FEN or moves, and writes JSON' do
      fen = after('e4').fen
      answers = [[fen], fen.split, ['--fen', fen], ['--moves', '1.e4'], %w[startpos --moves e2e4]].map do |words|
        JSON.parse(pgn2('book', 'probe', 'book.bin', '--json', *words).stdout)
      end
      expect(answers).to all(eq([{ 'uci' => 'c7c5', 'san' => 'c5', 'weight' => 2, 'learn' => 9 }]))
    end

    it 'says when the position is out of the book, or a move illegal' do
      expect(pgn2(*%w[book probe book.bin --moves h4])).to have_attributes(status: 0, stdout: '', stderr: /no move/)
      expect(pgn2(*%w[book probe book.bin --moves e5])).to have_attributes(status: 2, stderr: /illegal move e5/)
    end
  end

  it 'has help with an example at each level' do
    expect([[], %w[build], %w[merge], %w[probe]].map { |words| pgn2('book', *words, '--help') })
      .to all(have_attributes(status: 0, stdout: /Example:\n +pgn2 book /))
  end

  it 'suggests the nearest command' do
    expect(pgn2('book', 'biuld')).to have_attributes(status: 2, stderr: /Did you mean 'build'/)
    expect(pgn2('book')).to have_attributes(status: 2, stderr: /Usage/)
  end
end
