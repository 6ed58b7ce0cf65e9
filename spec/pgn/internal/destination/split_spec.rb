# frozen_string_literal: true

RSpec.describe 'splitting' do
  include OutputFiles

  def game(event) = tagged_game('', Event: event&.gsub(/["\\]/) { "\\#{_1}" })

  def split(events, pattern = 'out/{}.pgn', **options)
    PGN.filter(StringIO.new(events.map { game(_1) }.join), pattern, **options)
  end

  def events_by_file = files('out').transform_values { |text| PGN.parse(text).map { _1.tags['Event'] } }

  describe 'by a tag' do
    it 'writes the games of each value as they were, in order, in a folder that it makes' do
      first, second, third = %w[B90 C42 B90].each_with_index.map { |eco, round| tagged_game(round, ECO: eco) }
      File.write('a.pgn', first + second + third)
      expect(pgn2('filter', 'a.pgn', '--split-by', 'eco', '-o', 'by/eco/games-{}.pgn').status).to eq(0)
      expect(files('by/eco')).to eq('games-B90.pgn' => first + third, 'games-C42.pgn' => second)
    end

    { 'Carlsen, Magnus' => 'Carlsen, Magnus', '2024.01.05' => '2024.01.05', 'Zürich' => 'Zürich', nil => '_missing',
      '' => '_empty', '_missing' => '%5Fmissing', '?' => '%3F', '1/2-1/2' => '1%2F2-1%2F2', '%2F' => '%252F',
      '.' => '%2E', '../../x' => '%2E%2E%2F.%2E%2Fx', 'C:\\x' => 'C%3A%5Cx', '-rf' => '%2Drf', ' a ' => '%20a%20',
      'nul' => '%6Eul', 'COM1.x' => '%43OM1.x', 'Console' => 'Console', "a\u202Eb" => 'a%E2%80%AEb' }
      .each do |value, stem|
      it "names the file of #{value.inspect} #{stem}.pgn" do
        allow(Kernel).to receive(:warn)
        split([value], split_by: 'Event')
        expect(files('out')).to eq("#{stem}.pgn" => game(value).b)
      end
    end

    it 'says when no game has the tag' do
      message = "pgn2: no game has the tag Evnt to split by.\n"
      expect { split(%w[a b], split_by: 'Evnt') }.to output(message).to_stderr
      expect { [[nil, 'a'], []].each { split(_1, split_by: 'Event') } }.not_to output.to_stderr
      runs = %w[filter format].map { pgn2(_1, '--split-by', 'Evnt', '-o', 'out/{}.pgn', stdin: game('a')) }
      expect(runs.map { [_1.status, _1.stderr] }).to all(eq([0, message]))
    end

    it 'does not give the comment after one game to a game without tags' do
      text = %(1. e4 1-0\n\n{Round two}\n\n[Event "a"]\n\n1. c4 0-1\n\n1. d4 1-0\n)
      PGN.filter(StringIO.new(text), 'out/{}.pgn', split_by: 'Result')
      expect(PGN.read('out/1-0.pgn').map(&:to_pgn)).to eq(PGN.parse(text).values_at(0, 2).map(&:to_pgn))
    end

    it 'keeps values apart where a file system would not, also in later runs in another order' do
      values = ['Open', 'OPEN', 'open', 'é', "e\u0301", 'É', 'Straße', 'STRASSE', 'x' * 300, "#{'x' * 300}y", '語' * 200,
                '/' * 99]
      split(values.first(1), split_by: 'Event')
      [values.drop(1), values.reverse].each { split(_1, split_by: 'Event', append: true) }
      names = events_by_file.keys
      expect(events_by_file.values).to match_array(values.map { [_1, _1] })
      expect(names.map { _1.unicode_normalize(:nfd).downcase(:fold) }.uniq.size).to eq(values.size)
      expect(names.map(&:bytesize)).to all(be <= 255)
    end

    it 'lets no value choose an extension' do
      split(['a.gz'], 'out/{}', split_by: 'Event')
      expect(files('out')).to eq('a%2Egz' => game('a.gz'))
    end

    it 'ends each game, and goes by the result that a game has' do
      PGN.filter(StringIO.new(%(\uFEFF1. e4 1-0 [Result "0-1"] 1. d4\n\n[Round "3"] 1. c4 1-0)), 'out/{}.pgn',
                 split_by: :Result)
      expect(files('out')).to eq('1-0.pgn' => %(1. e4 1-0 \n\n[Round "3"] 1. c4 1-0\n\n),
                                 '0-1.pgn' => %([Result "0-1"] 1. d4\n0-1\n\n))
    end

    it 'writes more files than may be open, each compressed' do
      File.write('a.pgn', Array.new(600) { game((_1 % 300).to_s) }.join)
      expect(shell("ulimit -n 32; pgn2 filter a.pgn --split-by Event -o 'out/{}.pgn.gz'")).to eq(['', '', 0])
      expect([Dir.children('out').size, unpacked('out/299.pgn.gz')]).to eq([300, game('299') * 2])
    end

    it 'keeps the order of more games than it holds in memory', :untyped do
      games = Array.new(700) { tagged_game(_1 % 50, "1. e4 {#{_1} #{'long ' * 12_000}} *") }
      PGN.filter(StringIO.new(games.join), 'out/{}.pgn', split_by: 'Event')
      expect((0...50).reject { |event| File.read("out/#{event}.pgn") == games[(event..).step(50)].join }).to eq([])
    end
  end

  describe 'by number' do
    it 'fills each file, and names them so that they sort in order' do
      events = (1..21).map(&:to_s)
      expect(split(events, split_every: 2)).to eq(21)
      expect(events_by_file.to_a).to eq(('01'..'11').map { "#{_1}.pgn" }.zip(events.each_slice(2)))
    end

    it 'goes on after the last file when it appends' do
      [%w[a b c], %w[d]].each { split(_1, split_every: 2, append: true) }
      expect(events_by_file).to eq('1.pgn' => %w[a b], '2.pgn' => %w[c], '3.pgn' => %w[d])
    end
  end

  describe 'a run that cannot finish' do
    before do
      File.write('a.pgn', %w[b a c].map { game(_1) }.join)
      File.write('b.pgn', game('earlier'))
    end

    it 'is refused for a wrong call' do
      [[], %w[-o out.pgn], %w[-o {}/a.pgn], %w[-o {}-{}.pgn]]
        .each { expect_refusal(/one \{\} in the file's name/, 'filter', 'a.pgn', '--split-by', 'Event', *_1) }
      expect_refusal(/not both/, *%w[filter a.pgn --split-by Event --split-every 2 -o {}.pgn])
      expect_refusal(/from 1/, *%w[filter a.pgn --split-every 0 -o {}.pgn])
      expect_refusal(/would hold PGN/, *%w[filter a.pgn --split-every 1 -o out/{}.csv])
      expect_error(/only games/) { PGN.export('a.pgn', '{}.csv', split_every: 1) }
    end

    it 'overwrites neither an input nor the rejects, nor one file twice' do
      expect_refusal(/a.pgn is also an input/, *%w[filter a.pgn --split-by Event -o {}.pgn])
      expect_refusal(/one file/, *%w[filter a.pgn --split-by Event -o x{}.pgn --rejects xc.pgn])
      File.symlink('1.pgn', '2.pgn')
      expect_refusal(/one file/, *%w[filter a.pgn --split-every 1 -o {}.pgn])
    end

    it 'writes no file if the last cannot be added to' do
      File.write('c.pgn', 'Buy milk.')
      expect_error(/cannot add to .*c.pgn/) { split(%w[b d c], '{}.pgn', split_by: 'Event', append: true) }
    end

    it 'leaves not even a folder after Ctrl-C' do
      before = files
      expect do
        PGN.filter(['a.pgn', StringIO.new('1. e5 *')], 'x/y/{}', split_every: 1, on_error: ->(_) { raise Interrupt })
      end.to raise_error(Interrupt)
      expect(files).to eq(before)
    end

    it 'takes back the files that are in place when one cannot be' do
      before = files
      expect do
        PGN::AtomicFile::Drafts.open do |drafts|
          %w[b.pgn new.pgn blocked a.pgn].each { |name| drafts.write(name) { _1.write('new') } }
          Dir.mkdir('blocked')
        end
      end.to raise_error(Errno::EISDIR, /blocked/)
      expect(files).to eq(before.merge('blocked' => false))
    end
  end
end
