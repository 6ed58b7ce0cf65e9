# frozen_string_literal: true

require 'json'

RSpec.describe 'pgn2 sort' do
  include Databases::Folder

  let(:games) do
    [tagged_game('a', Date: '2001.05.06', Round: '2.10', WhiteElo: 950), tagged_game('b', Round: '1'),
     tagged_game('c', Date: '2001.05.06', Round: '2.9', WhiteElo: 2700),
     tagged_game('d', UTCDate: '1999.01.01', Round: '?', WhiteElo: 950)]
  end

  def sorted(*arguments) = events(PGN.parse(pgn2('sort', *arguments, stdin: games.join).stdout)).join

  it 'sorts by each tag in turn, and copies the games as written' do
    expect(pgn2('sort', '--by', 'date,ROUND', stdin: games.join).to_a).to eq([0, games.values_at(3, 2, 0, 1).join, ''])
  end

  it 'goes by date, event and round unless it is told otherwise' do
    expect(sorted).to eq('dacb')
  end

  it 'descends with a minus, and still keeps ties in order and unknown values last' do
    orders = [%w[--by -WhiteElo], %w[--by=-WhiteElo], %w[--by -WhiteElo --by Date], %w[--by WhiteElo]]

    expect(orders.map { sorted(*_1) }).to eq(%w[cadb cadb cdab adcb])
  end

  it 'chooses games first' do
    expect(sorted('--by', '-Event', '--limit', '2')).to eq('ba')
    expect(sorted('--by', '-Event', '--sample', '9', '--since', '2000')).to eq('ca')
  end

  it 'says when no game has a tag, and refuses what is no tag' do
    expect(pgn2('sort', '--by', 'Dtae,Round', stdin: games.join).to_a.values_at(0, 2))
      .to eq([0, "pgn2: no game has the tag Dtae to sort by.\n"])
    expect(['', '-', 'White Elo', 'Date,,Round'].map { pgn2('sort', '--by', _1, stdin: games.join).status })
      .to all(eq(2))
  end

  it 'reports a bad game, and saves it' do
    bad = tagged_game('bad', '1. e5 *')
    run = pgn2('sort', '--rejects', file('bad.pgn'), stdin: bad + games.first)

    expect([run.status, run.stdout, File.read(file('bad.pgn'))]).to eq([1, games.first, bad])
  end

  it 'keeps a byte-order mark at the start of the file' do
    expect(pgn2('sort', '--by', '-Event', stdin: "\uFEFF#{games.join}").stdout).to eq("\uFEFF#{games.reverse.join}")
  end

  it "does not give one game's trailing comment to a game without tags" do
    text = "1. d4 *\n\n#{games.first.rstrip} {the end}\n"

    expect(PGN.parse(pgn2('sort', '--by', 'Event', stdin: text).stdout).map(&:to_pgn))
      .to eq(PGN.parse(text).reverse.map(&:to_pgn))
  end

  it 'leaves the games of odd files the same beside new neighbours', :corpus do
    cases = %w[inputs.jsonl inputs-pasted.jsonl].flat_map { File.readlines(corpus(_1)) }.map { JSON.parse(_1) }
    inputs = cases.map { _1['input_b64'].unpack1('m') }
    contents = ->(text) { PGN.read(StringIO.new(text), validate: true, on_error: :skip).map(&:to_pgn) }
    expected = inputs.flat_map(&contents).sort

    %w[White -Black Result -Date Round].each_with_index do |by, seed|
      output = StringIO.new(''.b)
      PGN.sort(inputs.shuffle(random: Random.new(seed)).map { StringIO.new(_1) }, output, by:, on_error: :skip)

      expect(contents.call(output.string).sort).to eq(expected)
    end
  end

  it 'orders real games as a stable sort in Ruby does, on any number of threads', :corpus do
    path = corpus('games/twic.pgn')
    expected = PGN.read(path).sort_by.with_index do |game, at|
      [-game.tags['WhiteElo'].to_i, game.tags['Round'].split('.').map(&:to_i), at]
    end
    outputs = %w[1 3].map { pgn2('sort', '--by', '-WhiteElo,Round', '--threads', _1, path).stdout }

    expect(outputs.uniq.map { |text| PGN.parse(text).map(&:tags) }).to eq([expected.map(&:tags)])
  end

  it 'is PGN.sort, which can replace its input or add to a packed file' do
    path = file('games.pgn', games.join)

    expect(PGN.sort(path, path, by: ['-WhiteElo', :Date])).to eq(4)
    expect { 2.times { PGN.sort(path, file('out.pgn.gz'), by: :Nothing, append: true) } }
      .to output("pgn2: no game has the tag Nothing to sort by.\n" * 2).to_stderr
    expect { PGN.sort(StringIO.new('1. e4 *'), StringIO.new) }.not_to output.to_stderr
    expect(events(PGN.read(file('out.pgn.gz'))).join).to eq('cdabcdab')
  end
end
