# frozen_string_literal: true

require 'pathname'
require 'zlib'

RSpec.describe 'where results are written' do
  include OutputFiles

  let(:games) { roster_game('a') + roster_game('b') }
  let(:bad) { roster_game('bad', '1. e5 1-0') }

  before { File.write('a.pgn', games) }

  describe 'a file that is open already' do
    before { File.write('log', "earlier\n") }

    ['/dev/stdout >>log', '/dev/stderr 2>>log', '/dev/fd/1 >>log', '/dev/fd/7 7>>log', '/proc/self/fd/7 7>>log',
     '/dev/../dev/stdout >>log', 'link.pgn >>log'].each do |target|
      it "keeps its contents with -o #{target}" do
        File.symlink('/dev/stdout', 'link.pgn')
        expect([shell("pgn2 filter a.pgn -o #{target}"), File.read('log')]).to eq([['', '', 0], "earlier\n#{games}"])
      end
    end

    it 'takes the rejects after its contents and the messages' do
      File.write('bad.pgn', bad)
      shell('pgn2 count bad.pgn --validate --rejects /dev/stderr 2>>log')
      expect(File.read('log')).to match(/\Aearlier\nbad.pgn:.*\n#{Regexp.escape(bad)}\z/)
    end

    it 'keeps its place for the next writer' do
      shell('{ echo first; pgn2 count a.pgn -o /dev/stdout; echo last; } >log')
      expect(File.read('log')).to eq("first\n2\nlast\n")
    end

    it 'is added to, and left open, from Ruby' do
      File.open('log', 'a') do |log|
        PGN.filter('a.pgn', "/dev/fd/#{log.fileno}")
        log.write('later')
      end
      expect(File.read('log')).to eq("earlier\n#{games}later")
    end

    it 'is not written to if it was opened for reading' do
      expect([shell('pgn2 count a.pgn -o /dev/stdin <log'), File.read('log')])
        .to eq([['', "pgn2: Bad file descriptor - /dev/stdin\n", 2], "earlier\n"])
    end

    it 'may be a named pipe, which stays one' do
      File.mkfifo('pipe')
      expect([shell('cat pipe & pgn2 filter a.pgn -o pipe; wait'), File.pipe?('pipe')]).to eq([[games, '', 0], true])
    end

    ['a.pgn >>a.pgn', 'a.pgn -o /dev/stdout >>a.pgn', '<a.pgn >>a.pgn', 'a.pgn --rejects /dev/fd/7 7>>a.pgn']
      .each do |words|
      it "is refused in filter #{words}, which would read its own output" do
        expect([shell("pgn2 filter #{words}"), File.read('a.pgn')]).to match([['', /is also an input/, 2], games])
      end
    end
  end

  describe 'a closed pipe' do
    before { File.write('bad.pgn', (bad * 5000) + games) }

    # The status of the first command in a pipeline.
    def piped(line) = shell("#{line} | head -1 >/dev/null; exit ${PIPESTATUS[0]}")

    it 'does not stop -o' do
      expect([piped('pgn2 format bad.pgn -o out.pgn 2>&1'), File.read('out.pgn')]).to eq([['', '', 1], games])
    end

    it 'does not stop --rejects' do
      expect([piped('pgn2 check bad.pgn --rejects r.pgn'), File.read('r.pgn')]).to eq([['', '', 1], bad * 5000])
    end

    it 'does not stop --rejects when -o names the pipe' do
      expect([piped('pgn2 check bad.pgn -o /dev/stdout --rejects r.pgn').last, File.read('r.pgn')])
        .to eq([1, bad * 5000])
    end

    it 'does not stop results that the shell sends to a file' do
      expect([piped('pgn2 filter bad.pgn 2>&1 >out.pgn').last, File.read('out.pgn')]).to eq([1, games])
    end

    it 'does not stop -o when it takes the rejects, unless they would then be lost' do
      piped('pgn2 filter bad.pgn -o out.pgn --rejects /dev/stdout 2>/dev/null')
      piped('pgn2 filter bad.pgn -o bad.pgn --rejects /dev/stdout 2>/dev/null')
      expect([File.read('out.pgn'), File.read('bad.pgn')]).to eq([games, (bad * 5000) + games])
    end

    it 'ends an endless run that has nothing else to finish' do
      ['check', 'check -o /dev/stdout', 'count --validate 2>&1'].each do |words|
        expect(shell("yes '1. e5 *' 2>&- | pgn2 #{words} | head -1 >/dev/null; exit ${PIPESTATUS[1]}")).to eq(['', '',
                                                                                                               0])
      end
    end
  end

  describe 'an input' do
    { 'export' => 'CSV', 'check' => 'a report', 'count' => 'a number', 'stats --json' => 'JSON',
      'explore' => 'a report',
      'view' => 'a web page', 'book build' => 'a Polyglot book', 'filter --shard 1/2' => 'one shard',
      'format --shard 2/2' => 'one shard' }.each do |command, result|
      it "is not replaced by #{command}, under any name" do
        File.rename('a.pgn', 'games')
        File.symlink('games', 'soft')
        File.link('games', 'hard')
        %w[games ./games soft hard].each do |name|
          expect_refusal(/would replace the games in \S+ with #{result}/, *command.split, 'games', '-o', name)
        end
      end
    end

    it 'is known on standard input too' do
      expect([shell('pgn2 export -o a.pgn <a.pgn').last, File.read('a.pgn')]).to eq([2, games])
    end

    it 'is not replaced by a shard, a table or a book from Ruby' do
      expect_error(/one shard/) { PGN.filter('a.pgn', 'a.pgn', shard: '1/2') }
      expect_error(/one shard/) { File.open('a.pgn') { PGN.filter([_1], Pathname('a.pgn'), shard: [2, 2]) } }
      expect_error(/with CSV/) { PGN.export('a.pgn', 'a.pgn') }
      expect_error(/with a Polyglot book/) { File.open('a.pgn') { PGN::Polyglot.build(_1, 'a.pgn') } }
      expect_error(/also an input/) { File.open('a.pgn', 'a') { PGN.filter('a.pgn', _1) } }
    end

    { 'zip' => 'zip -q - a.pgn notes.txt', 'tar' => 'tar c a.pgn notes.txt', 'tgz' => 'tar cz a.pgn notes.txt',
      'tar.zst' => 'tar c a.pgn notes.txt | zstd' }.each do |extension, packer|
      it "is not replaced if it is a #{extension} archive, whatever its name" do
        shell("echo notes >notes.txt; #{packer} >z.#{extension}; cp z.#{extension} z.pgn")
        ["z.#{extension}", 'z.pgn'].each do |name|
          %w[format filter merge split annotate].each { expect_refusal(/replace the archive/, _1, name, '-o', name) }
          expect_error(/replace the archive/) { PGN.filter(name, name) }
          expect_error(/replace the archive/) { PGN.write(name, PGN.foreach(name)) }
        end
      end
    end

    it 'is not replaced if other data follows its compressed games' do
      File.binwrite('z.pgn', "#{Zlib.gzip(games)}a signature")
      expect_refusal(/more than these games/, 'format', 'z.pgn', '-o', 'z.pgn')
    end

    it 'is not replaced if it holds no games' do
      File.write('notes', "Buy milk.\n")
      %w[format filter merge split].each { |command| pgn2(command, 'notes', '-o', 'notes') }
      expect(File.read('notes')).to eq("Buy milk.\n")
    end

    it 'is rewritten with its own games' do
      File.write('packed.pgn', Zlib.gzip(games))
      shell('zstd <a.pgn >zstd.pgn; iconv -t utf-16 a.pgn >wide.pgn')
      names = %w[a.pgn packed.pgn zstd.pgn wide.pgn]
      expect(names.map { [pgn2('format', _1, '-o', _1).status, File.read(_1)] }).to all(eq([0, games]))
      expect(PGN.write('a.pgn', PGN.foreach('a.pgn'))).to eq(2)
      PGN.filter('a.pgn', 'a.pgn', limit: 1, shard: '1/1')
      expect(File.read('a.pgn')).to eq(roster_game('a'))
    end

    it 'may be an engine, or the openings of a match' do
      File.write('needed', '')
      [%w[match --epd], %w[match --book], %w[annotate a.pgn --engine]].each do |words|
        expect_refusal(/would replace needed/, *words, 'needed', '-o', 'needed')
      end
    end
  end

  describe '--rejects' do
    it 'is neither an input nor the output, even one that does not exist yet' do
      File.symlink('out.pgn', 'link.pgn')
      expect_refusal(/would replace the games/, 'filter', 'a.pgn', '--rejects', 'a.pgn')
      expect_refusal(/a file of its own/, 'filter', 'a.pgn', '-o', 'out.pgn', '--rejects', 'link.pgn')
      expect(shell('pgn2 filter a.pgn --rejects out.pgn >out.pgn')).to match(['', /a file of its own/, 2])
    end
  end

  describe "a file's name" do
    ['filter a.pgn -o out.tar.gz', 'format a.pgn -o out.XZ', 'split a.pgn -o out.gz.zip', 'merge a.pgn -o out.7z',
     'filter a.pgn -o out.json', 'filter a.pgn -o out.csv', 'check a.pgn -o out.pgn', 'check a.pgn --rejects out.tgz',
     'diagram startpos -o out.jpg', 'view a.pgn -o out.svg', 'export a.pgn -o out.arrow', 'export a.pgn -o out.npy',
     'filter a.pgn -o out.csv.gz', 'export a.pgn --to jsonl -o out.csv', 'stats a.pgn -o out.html',
     'book build a.pgn -o out.pgn', 'analyse -o out.json', 'annotate a.pgn -o out.html', 'match -o out.pgn.xz',
     'view a.pgn -o out.png', 'diagram startpos --to png -o out.gif']
      .each do |line|
      it "refuses #{line}" do
        File.write(line.split.last, 'earlier')
        expect_refusal(/\Apgn2: #{line.split.last} would hold .* Give it a name that ends in/, *line.split)
      end
    end

    it 'is heeded from Ruby, and at the end of a link' do
      File.symlink('real.gz', 'link.pgn')
      expect_error(/real.gz, and the two names do not agree/) { PGN.write('link.pgn', PGN.read('a.pgn')) }
      expect_error(/would hold PGN/) { PGN.filter('a.pgn', Pathname('out.pgn.xz')) }
      expect_error(/would hold CSV/) { PGN.export('a.pgn', 'out.parquet', to: :csv) }
      expect_error(/would hold a Polyglot book/) { PGN::Polyglot.build('a.pgn', 'book.pgn.gz') }
    end

    it 'chooses JSON where a command can write it' do
      require 'json'
      [%w[stats -o stats.json], %w[explore -o moves.JSON], %w[export -o rows.ndjson]].each { pgn2(*_1, 'a.pgn') }
      expect([JSON.parse(File.read('stats.json'))['games'], JSON.parse(File.read('moves.JSON')).first['san'],
              File.readlines('rows.ndjson').map { JSON.parse(_1)['Event'] }]).to eq([2, 'e4', %w[a b]])
    end

    it 'is free where it promises nothing' do
      names = ['out', 'out.txt', 'out.pgn.bak', 'out.2024', "caf\xE9.\xE9"]
      expect(names.map { [pgn2('filter', 'a.pgn', '-o', _1).status, File.read(_1)] }).to all(eq([0, games]))
    end
  end

  describe 'a write error' do
    it "names the user's file, and leaves the old one" do
      File.write('many.pgn', games * 500)
      File.symlink('a.pgn', 'link.pgn')
      before = files
      expect(['filter many.pgn -o a.pgn', 'view a.pgn -o a', 'format many.pgn -o link.pgn', 'count a.pgn -o no/n']
        .map { shell("ulimit -f 1; pgn2 #{_1}")[1] })
        .to eq([*%w[a.pgn a link.pgn].map { "pgn2: File too large - #{_1}\n" },
                "pgn2: No such file or directory - no/n\n"])
      expect(files).to eq(before)
    end

    it 'names the right one of two' do
      File.write('bad.pgn', bad)
      expect(pgn2('filter', 'bad.pgn', '-o', 'out.pgn', '--rejects', '/dev/full'))
        .to have_attributes(status: 2, stderr: %r{No space left on device - /dev/full\n\z})
    end
  end
end
