# frozen_string_literal: true

require 'open3'

RSpec.describe 'pgn2 dedupe' do
  include Archives
  include Databases::Folder

  let(:opening) { 'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7' }
  let(:bad_game) { tagged_game('bad', '1. e5 1-0') }

  def game(event, more = '', result: '1-0', **tags) = tagged_game(event, "#{opening} #{more} #{result}", **tags)

  def kept(*games) = events(PGN.parse(pgn2('dedupe', stdin: games.join).stdout))

  it 'counts the games that --unique drops with its own' do
    run = pgn2('dedupe', '--unique', stdin: game('a') + game('b') + game('c', 'c4'))

    expect([events(PGN.parse(run.stdout)), run.stderr]).to eq([%w[c], "pgn2: dropped 2 duplicates.\n"])
  end

  describe 'which games are the same' do
    it 'matches the spellings of a name, and of the moves' do
      expect(kept(game('a', 'Nbd2', White: 'Rapport,R'), game('b', 'Nb1-d2', White: 'Rapport, Richard'),
                  game('c', 'b1d2', White: 'Richard Rapport'))).to eq(%w[a])
    end

    it 'needs both players, on the same sides' do
      expect(kept(game('a'), game('b', White: 'Other'), game('c', Black: '?'),
                  game('d', White: 'Black', Black: 'White'))).to eq(%w[a b c d])
    end

    it 'tells games apart by a known year or a decided result, and by nothing less' do
      expect(kept(game('a', Date: '2001.01.01'), game('b', Date: '2002.??.??'), game('c', result: '1/2-1/2'),
                  game('d', Date: '2001.12.30', Round: '9'), game('e', result: '*'))).to eq(%w[a b c])
    end

    it 'finds the year in UTCDate, and in a date of another form' do
      expect(kept(game('a', UTCDate: '2001.01.01'), game('b', Date: '03/04/2002'))).to eq(%w[a b])
    end

    it 'takes a shorter copy from 20 half-moves on' do
      expect(kept(tagged_game('19', "#{opening.delete_suffix(' Nbd7')} 1-0"), game('20'), game('21', 'c4')))
        .to eq(%w[19 21])
    end

    it 'tells short games apart by their date and round, as far as those are known' do
      tags = [%w[2001.05.06 1], %w[2001.05.07 1], %w[2001.05.06 2], %w[2001.??.?? 2], %w[2001.05.07 ?],
              %w[2001.??.08 1]]

      expect(kept(*tags.map.with_index { |(date, round), at| tagged_game(at, Date: date, Round: round) }))
        .to eq(%w[0 1 2 5])
    end

    it 'needs the same start, whatever its move counters' do
      starts = ['4k3/8/8/8/8/8/4P3/4K3 w - - 0 1', '4k3/8/8/8/8/8/4P3/4K3 w - - 7 30',
                '3k4/8/8/8/8/8/4P3/4K3 w - - 0 1', nil, PGN::FEN::INITIAL]

      expect(kept(*starts.map.with_index { |fen, at| tagged_game(at, 'e4 *', FEN: fen) })).to eq(%w[0 2 4])
    end

    it 'tells promotions apart, and diagrams without kings' do
      promotions = %w[Q N Q].map { tagged_game(_1, "a8=#{_1} *", FEN: '4k3/P7/8/8/8/8/8/4K3 w - - 0 1') }
      diagrams = %w[P7 7P P7].map { tagged_game(_1, '*', FEN: "8/8/8/#{_1}/8/8/8/8 w - - 0 1") }

      expect(kept(*promotions, *diagrams)).to eq(%w[Q N P7 7P])
    end

    it 'keeps two different games, though a third could be either' do
      expect(kept(game('short'), game('a', 'c4'), game('b', 'Nbd2 Bb7'))).to eq(%w[a b])
      expect(kept(*%w[R Richard Robert].map { game(_1, White: "Rapport, #{_1}") })).to eq(%w[Richard Robert])
      expect(kept(game('noted', '{!}'), game('a', Date: '2001'), game('b', Date: '2002'))).to eq(%w[noted b])
    end
  end

  it 'keeps the longest copy, then the most annotated, then the one with most known tags, in the place of the first' do
    copies = [game('bare'), game('blank', ECO: '?', WhiteElo: '0', Date: '????.??.??'), game('tagged', ECO: 'C95'),
              game('comment', '{good}'), game('variation', '$1 (Bb7 Nbd2)'), game('longer', 'c4')]

    expect((2..6).map { kept(copies.first, tagged_game('other'), *copies[1..._1]) })
      .to eq(%w[bare tagged comment variation longer].map { [_1, 'other'] })
  end

  it 'says how many it dropped, and saves them with the bad games' do
    run = pgn2('dedupe', '--rejects', file('dropped.pgn'), stdin: game('a') + bad_game + game('b', 'c4') + game('c'))

    expect([run.status, run.stdout]).to eq([1, game('b', 'c4')])
    expect(run.stderr).to include('game 2: illegal move').and end_with("pgn2: dropped 2 duplicates.\n")
    expect(File.read(file('dropped.pgn'))).to eq(bad_game + game('a') + game('c'))
  end

  it 'chooses games before it compares them' do
    expect(pgn2('dedupe', '--max-plies', '20', stdin: game('a') + game('b', 'c4') + game('c')).stdout).to eq(game('a'))
  end

  it 'reads archives and other encodings, and leaves each game in its own' do
    latin = game('a', White: 'Hübner, R').encode('Windows-1252').b
    archive = file('old.zip', zipped('1.pgn' => latin, '2.pgn' => game('b', White: 'Hubner, Robert')))

    expect(pgn2('dedupe', archive, '-', stdin: game('c', White: 'Robert Hübner')).stdout.b).to eq(latin)
  end

  it 'gives the same bytes on any number of threads, and changes nothing else', :corpus do
    twic = corpus('games/twic.pgn')

    expect(%w[1 3].map { pgn2('dedupe', '--threads', _1, twic, twic).stdout.b }).to all(eq(File.binread(twic)))
  end

  describe '--not-in' do
    let!(:old) { file('old.pgn', game('old') + tagged_game('only old', '1. d4 *')) }
    let(:fresh) { game('longer', 'c4') + tagged_game('new') + tagged_game('new again') }

    it 'drops even a better copy, and writes none of its own games' do
      run = pgn2('dedupe', '--not-in', old, '--rejects', file('dropped.pgn'), stdin: fresh)

      expect([run.stdout, run.stderr])
        .to eq([tagged_game('new'), "pgn2: dropped 2 duplicates, 1 of them by --not-in.\n"])
      expect(events(PGN.read(file('dropped.pgn')))).to eq(['longer', 'new again'])
    end

    it 'takes several files, whole, whatever the criteria' do
      run = pgn2('dedupe', '--not-in', old, '--not-in', '-', '--min-plies', '21', file('new.pgn', fresh), stdin: '')

      expect([run.status, run.stdout]).to eq([0, ''])
    end

    it 'reports a bad game there, and does not save it' do
      run = pgn2('dedupe', '--not-in', file('bad.pgn', bad_game), '--rejects', file('dropped.pgn'), stdin: game('a'))

      expect([run.status, run.stdout, File.read(file('dropped.pgn'))]).to eq([1, game('a'), ''])
      expect(run.stderr).to include('bad.pgn:')
    end

    it 'can add to that file, but not replace it' do
      expect(%w[-o --rejects].map { pgn2('dedupe', '--not-in', old, _1, old, stdin: fresh).status }).to eq([2, 2])
      2.times { pgn2('dedupe', '--not-in', old, '--append', '-o', old, stdin: fresh) }

      expect(events(PGN.read(old))).to eq(['old', 'only old', 'new'])
    end

    it 'refuses a file that is missing, or standard input twice' do
      expect([file('none.pgn'), '-'].map { pgn2('dedupe', '--not-in', _1, stdin: fresh).status }).to eq([2, 2])
    end
  end

  it 'replaces its input, unless a bad game would be lost' do
    path = file('games.pgn', text = game('a') + bad_game + game('b'))

    expect(pgn2('dedupe', path, '-o', path).stderr).to include('is unchanged').and satisfy { !_1.include?('dropped') }
    expect(File.read(path)).to eq(text)
    pgn2('dedupe', path, '-o', path, '--rejects', file('dropped.pgn'))
    expect(File.read(path)).to eq(game('a'))
  end

  it 'leaves no trace when it is interrupted after spilling to disk' do
    script = "trap('INT', 'DEFAULT'); load ARGV.shift"
    words = [RbConfig.ruby, '-e', script, CommandLine::PGN2.last, 'dedupe', '-o', file('out.pgn', 'old')]
    Open3.popen2({ 'TMPDIR' => folder }, *words) do |input, _, process|
      input.write(game('a', "{#{'x' * 10_000}}") * 1500)
      Process.kill('INT', process.pid)

      expect(process.value.success?).to be_falsey
    end

    expect([Dir.children(folder), File.read(file('out.pgn'))]).to eq([['out.pgn'], 'old'])
  end

  it 'names the folder where it cannot spill' do
    big = file('big.pgn', game('a', "{#{'x' * 10_000}}") * 500)
    _, message, status = Open3.capture3({ 'TMPDIR' => file('none') }, *CommandLine::PGN2, 'dedupe', big)

    expect([status.exitstatus, message]).to eq([2, "pgn2: No such file or directory - #{file('none')}\n"])
  end

  describe 'PGN.dedupe' do
    it 'takes the options as keywords, and counts the games that it wrote' do
      input = StringIO.new(game('a') + tagged_game('b') + bad_game + tagged_game('c'))
      options = { not_in: [StringIO.new(game('old'))], rejects: file('dropped.pgn'), on_error: :skip, append: true }

      expect(PGN.dedupe(input, file('out.pgn', game('first')), **options)).to eq(1)
      expect(events(PGN.read(file('out.pgn')))).to eq(%w[first b])
      expect(File.read(file('dropped.pgn'))).to eq(bad_game + game('a') + tagged_game('c'))
    end

    it 'raises for a bad game, and leaves both outputs as they were' do
      outputs = [file('out.pgn', 'old'), file('dropped.pgn', 'old')]

      expect { PGN.dedupe(StringIO.new((game('a') * 2) + bad_game), outputs.first, rejects: outputs.last) }
        .to raise_error(PGN::ParseError)
      expect(outputs.map { File.read(_1) }).to eq(%w[old old])
    end

    it 'refuses to lose a file to its output or its rejects' do
      input = file('in.pgn', game('a'))
      output = file('out.pgn', game('b'))

      [{ rejects: output }, { rejects: input }, { not_in: output }].each do |options|
        expect { PGN.dedupe(input, output, **options) }.to raise_error(PGN::InvalidArgumentError)
      end
    end
  end
end
