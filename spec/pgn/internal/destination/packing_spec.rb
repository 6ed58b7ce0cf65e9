# frozen_string_literal: true

require 'zlib'

RSpec.describe 'compressed output' do
  include Archives
  include OutputFiles

  let(:games) { roster_game('a') + roster_game('b') }
  let(:bad) { roster_game('bad', '1. e5 1-0') }

  before { File.write('a.pgn', games) }

  OutputFiles::UNPACKERS.each_key do |extension|
    describe extension do
      it 'holds games, rejects, tables and reports' do
        File.write('bad.pgn', bad)
        pgn2('filter', 'a.pgn', 'bad.pgn', '-o', "out.pgn#{extension}", '--rejects', "bad#{extension.upcase}")
        pgn2('export', 'a.pgn', '-o', "out.jsonl#{extension}")
        pgn2('stats', 'a.pgn', '-o', "out.json#{extension}")
        PGN.write("write.pgn#{extension}", PGN.read('a.pgn'))
        printed = [%w[export --to jsonl], %w[stats --json]].map { pgn2(*_1, 'a.pgn').stdout }
        contents = %w[out.pgn write.pgn out.jsonl out.json].map { unpacked(_1 + extension) }
        expect(contents).to eq([games, games, *printed])
        expect([unpacked("bad#{extension.upcase}"), PGN.count("out.pgn#{extension}")]).to eq([bad, 2])
      end

      it 'is whole when no game matches' do
        PGN.filter('a.pgn', "out#{extension}", player: 'nobody')
        expect([unpacked("out#{extension}"), PGN.count("out#{extension}")]).to eq(['', 0])
      end

      it 'has the same bytes however the games arrive', :corpus do
        text = File.binread(corpus('games/lichess.pgn')) * 2
        File.binwrite('many.pgn', text)
        name = "out.pgn#{extension}"
        runs = [['many.pgn', 1], [StringIO.new(text), 3]].map do |source, threads|
          PGN.filter(source, name, threads:) && File.binread(name)
        end
        expect([runs.uniq.size, unpacked(name) == text, File.size(name) < text.size / 3]).to eq([1, true, true])
      end

      it 'replaces its input' do
        name = "z.pgn#{extension}"
        PGN.filter('a.pgn', name)
        expect([pgn2('filter', name, '--limit', '1', '-o', name).status, unpacked(name)]).to eq([0, roster_game('a')])
        expect([PGN.write(name, PGN.read('a.pgn')), unpacked(name)]).to eq([2, games])
      end
    end
  end

  it 'is one gzip member without a time, which is all that Zlib reads' do
    File.write('many.pgn', games * 10_000)
    PGN.filter('many.pgn', 'out.gz')
    expect(Zlib::GzipReader.open('out.gz') { [_1.mtime.to_i, _1.read == games * 10_000] }).to eq([0, true])
  end

  it "names a zip's file after the archive, but keeps the name that its input had" do
    File.binwrite('old.zip', zipped('week/twic.pgn' => games))
    [%w[a.pgn new.zip], %w[a.pgn new.pgn.zip], %w[old.zip old.zip]].each { PGN.filter(*_1) }
    PGN.export('a.pgn', 'rows.zip')
    expect(%w[new new.pgn old rows].map { shell("unzip -Z1 #{_1}.zip").first.chomp })
      .to eq(%w[new.pgn new.pgn week/twic.pgn rows.csv])
  end

  it 'does not replace a zip that holds any more than its games' do
    one = zipped('a.pgn' => games)
    [zipped('a.pgn' => games, 'b.pgn' => games), zipped('a.pgn' => games, '.DS_Store' => 'x'), one + one,
     "#{one}a signature", zipped('inner.pgn' => tarred('a.pgn' => games, '._a.pgn' => 'x')),
     archived({ 'a.pgn' => games }, 'echo comment | zip -qz out.zip a.pgn && cat out.zip')].each do |archive|
      File.binwrite('z.zip', archive)
      expect_refusal(/would replace the archive/, 'filter', 'z.zip', '-o', 'z.zip')
    end
  end

  it 'goes by the name of the file behind a link' do
    File.symlink('real.pgn.zst', 'latest')
    PGN.filter('a.pgn', 'latest')
    expect(unpacked('real.pgn.zst')).to eq(games)
  end

  it 'leaves the output and the rejects as they were when the last write fails' do
    random = Random.new(1)
    File.write('many.pgn', bad + Array.new(200) { roster_game(random.bytes(20).unpack1('H*')) }.join)
    %w[out.pgn.gz r.pgn].each { File.write(_1, 'earlier') }
    before = files
    expect([shell('ulimit -f 1; pgn2 filter many.pgn -o out.pgn.gz --rejects r.pgn'), files])
      .to match([['', /File too large - out.pgn.gz\n\z/, 2], before])
  end
end
