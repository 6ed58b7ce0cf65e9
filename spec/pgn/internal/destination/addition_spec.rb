# frozen_string_literal: true

require 'zlib'

RSpec.describe 'appending' do
  include Archives
  include OutputFiles

  let(:old) { roster_game('old') }
  let(:new) { roster_game('new', '1. d4 d5 1-0') }

  before { File.write('new.pgn', new) }

  def append(*words) = pgn2(*words, '--append').then { _1.status.zero? ? _1 : raise(_1.stderr) }

  def expect_no_addition(reason, content, name, *words)
    File.binwrite(name, content)
    expect_refusal(/\Apgn2: cannot add to #{name}: .*#{reason}/, *words, 'new.pgn', '--append', '-o', name)
  end

  describe 'games' do
    ['', *OutputFiles::UNPACKERS.keys].each do |extension|
      it "starts a .pgn#{extension}, and closes its last game before the next" do
        name = "all.pgn#{extension}"
        PGN.filter(StringIO.new('1. e4 e5'), name, append: true)
        %w[filter format].each { append(_1, 'new.pgn', '-o', name) }
        expect([unpacked(name), PGN.count(name)]).to eq(["1. e4 e5\n*\n\n#{new}#{new}", 3])
      end
    end

    { '1. e4 e5 1-0' => "\n\n", "1. e4 e5 1-0\n" => "\n", "1. e4 e5 1-0\n\n" => '', "1. e4\r\ne5 1-0" => "\r\n\r\n",
      "1. e4 e5 1-0\r" => "\n\n", "1. e4 e5\n\n" => "*\n\n", '1. e4 ; best' => "\n*\n\n", '1. e4 * ; end' => "\n\n",
      %([Result "1-0"]\n\n1. e4) => "\n1-0\n\n", %([Event "tags alone"]\n) => "\n*\n\n", '' => '', '; games' => "\n",
      "1. e4 e5\n\nRound two follows\n" => "\n", "1. e4 e5 2. Ke3 *\n" => "\n", "\uFEFF1. e4 *\n\x1A" => "\n\n",
      "[White \"J\xF6rg\"]\n\n1. e4 *" => "\n\n" }.each do |earlier, seam|
      it "keeps #{earlier.inspect} apart from the next game" do
        ['[Black "Jörg"] 1. d4 *', '1. d4 *'].each do |game|
          File.binwrite('all.pgn', earlier)
          summary = ->(text) { PGN.parse(text, on_error: :skip).map { [_1.tags, _1.moves.map(&:to_s), _1.result] } }
          PGN.filter(StringIO.new("\uFEFF#{game}"), 'all.pgn', append: true)
          expect(File.binread('all.pgn')).to eq(earlier.empty? ? "\uFEFF#{game}".b : (earlier + seam + game).b)
          expect(summary[File.binread('all.pgn')]).to eq(summary[earlier] + summary[game])
        end
      end
    end

    it 'adds after a closing comment, which the next game does not take for its own' do
      earlier = "1. e4 *\n\n{The end}\n"
      { new => "\n", '1. d4 *' => "\n---\n\n" }.each do |game, seam|
        File.write('all.pgn', earlier)
        PGN.filter(StringIO.new(game), 'all.pgn', append: true)
        expect(File.read('all.pgn')).to eq(earlier + seam + game)
        expect(PGN.read('all.pgn').map(&:to_pgn)).to eq([earlier, game].map { PGN.parse(_1).first.to_pgn })
      end
    end

    it 'refuses a game that would join one that only a banner ends' do
      ['d4 d5 *', '{First} 1. d4 *'].each do |game|
        File.write('new.pgn', game)
        expect_no_addition('run into the next', "1. e4 e5\n\nThe end\n", 'all.pgn', 'filter')
      end
    end

    it 'refuses a file that is not PGN, or ends inside a game' do
      { "Buy milk.\n" => 'not PGN', '1. e4 {so' => 'unclosed comment', '1. e4 (1. d4' => 'unclosed variation',
        '[Event "a' => 'cut-off tag', "\uFEFF#{old}".encode('UTF-16LE') => 'UTF-16', Zlib.gzip(old) => 'is packed' }
        .each { |content, reason| expect_no_addition(reason, content, 'all.pgn', 'filter') }
    end

    it 'refuses compressed data that is not whole, or not what its name says' do
      [Zlib.gzip(old)[0...-4], Zlib.gzip(old) + old, old, packed('zstd', old)]
        .each { expect_no_addition('damaged', _1, 'all.pgn.gz', 'filter') }
      { 'zstd' => 'all.zst', 'bzip2' => 'all.bz2' }
        .each { |program, name| expect_no_addition('damaged', packed(program, old)[0...-2], name, 'filter') }
      expect_no_addition('UTF-16', Zlib.gzip(old.encode('UTF-16BE')), 'all.pgn.gz', 'filter')
      expect_no_addition('not just one file', zipped('a.pgn' => old, 'b.pgn' => old), 'all.zip', 'filter')
      expect_no_addition('checksum', stored_zip({ 'a.pgn' => old }).sub('old', 'odd'), 'all.zip', 'filter')
    end

    it 'keeps the name of the file in a zip' do
      File.binwrite('all.zip', zipped('twic.pgn' => old))
      append('filter', 'new.pgn', '-o', 'all.zip')
      expect([shell('unzip -Z1 all.zip').first, unpacked('all.zip')]).to eq(["twic.pgn\n", old + new])
    end

    it 'refuses an input, and what is not a file' do
      expect_refusal(/also an input/, 'filter', 'new.pgn', '--append', '-o', 'new.pgn')
      [[], %w[-o /dev/null]].each { expect_refusal(/regular file/, 'filter', 'new.pgn', '--append', *_1) }
      expect_error(/regular file/) { PGN.filter('new.pgn', StringIO.new, append: true) }
    end

    it 'changes nothing if the run fails, or has nothing to add' do
      File.binwrite('all.pgn.gz', Zlib.gzip('1. e4'))
      before = files
      expect { PGN.filter(StringIO.new("#{new * 20_000}1. e5 *"), 'all.pgn.gz', append: true) }
        .to raise_error(PGN::ParseError)
      expect([PGN.filter('new.pgn', 'all.pgn.gz', append: true, player: 'nobody'), files]).to eq([0, before])
    end

    it 'does not undo what another run added meanwhile' do
      rival = ->(_) { PGN.filter('new.pgn', 'all.pgn', append: true) }
      expect { PGN.filter(StringIO.new("#{old}1. e5 *"), 'all.pgn', append: true, on_error: rival) }
        .to raise_error(Errno::EBUSY, /all.pgn changed meanwhile/)
      expect(files).to eq('all.pgn' => new, 'new.pgn' => new)
    end
  end

  describe 'rows' do
    def rows(*words) = pgn2('export', 'new.pgn', *words).stdout

    %w[out.csv out.csv.gz out.csv.zip out.jsonl.zst out.fen out.epd.bz2].each do |name|
      it "makes #{name} what one run would write" do
        2.times { append('export', 'new.pgn', '-o', name) }
        expect(unpacked(name)).to eq(rows('new.pgn', '--to', name.split('.')[1]))
      end
    end

    it 'adds records of training data, but not to a broken one' do
      2.times { append('export', 'new.pgn', '--to', 'training', '-o', 'out.bin') }
      expect(File.binread('out.bin')).to eq(PGN.training_data(%w[new.pgn new.pgn]))
      expect_no_addition('whole records', 'x' * 121, 'out.bin', 'export', '--to', 'training')
    end

    it 'follows a CSV as a spreadsheet saved it' do
      saved = %(\uFEFF"game","plies","moves"\r\nold.pgn:0,1,e4)
      File.write('out.csv', saved)
      append('export', 'new.pgn', '--tags', '', '-o', 'out.csv')
      expect(File.read('out.csv')).to eq(%(#{saved}\r\nnew.pgn:0,2,"d4 d5"\r\n))
    end

    it 'needs no header with --no-header, and writes one in an empty file' do
      File.write('bare.csv', rows('--no-header'))
      File.binwrite('empty.csv.gz', Zlib.gzip(''))
      append('export', 'new.pgn', '--no-header', '-o', 'bare.csv')
      append('export', 'new.pgn', '-o', 'empty.csv.gz')
      expect([File.read('bare.csv'), unpacked('empty.csv.gz')]).to eq([rows('--no-header') * 2, rows])
    end

    it 'refuses other columns, and a row that is cut off' do
      expect_no_addition('its columns are "game,White,plies,moves"', rows('--tags', 'White'), 'out.csv', 'export')
      expect_no_addition('its columns are', rows('--per', 'move'), 'out.csv', 'export', '--no-header')
      expect_no_addition('have 16 columns', rows('--per', 'move', '--no-header'), 'out.csv', 'export', '--no-header')
      expect_no_addition('its columns are', rows('--to', 'jsonl', '--per', 'move'), 'out.jsonl', 'export')
      expect_no_addition('cut off', rows[0...-3], 'out.csv', 'export')
      expect_no_addition('cut off', (rows('--to', 'jsonl') * 2)[0...-3], 'out.jsonl', 'export')
      expect_no_addition('positions', old, 'out.fen', 'export')
    end

    it 'tells a line end in a field from the end of a row' do
      saved = %(game,plies,moves\nold.pgn:0,2,"e4\ne5")
      expect_no_addition('cut off', saved[0...-3], 'out.csv', 'export', '--tags', '')
      File.write('out.csv', saved)
      append('export', 'new.pgn', '--tags', '', '-o', 'out.csv')
      expect(File.read('out.csv')).to eq(%(#{saved}\nnew.pgn:0,2,"d4 d5"\n))
    end

    it 'refuses a position that is cut off' do
      %w[fen epd].each { expect_no_addition('cut off', rows('--to', _1)[0...-4], "out.#{_1}", 'export') }
    end

    it 'refuses the formats that have an end' do
      %w[a.json a.parquet].each { expect_refusal(/nothing can be added/, 'export', 'new.pgn', '--append', '-o', _1) }
    end
  end
end
