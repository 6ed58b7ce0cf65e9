# frozen_string_literal: true

RSpec.describe 'Standings' do
  let(:single) { games('A B 1-0', 'C D 1/2-1/2', 'B C 0-1', 'D A 1-0', 'A C 1/2-1/2', 'B D 1-0') }

  # Two games to a round.
  def games(*pairings, **tags)
    pairings.map(&:split).each_with_index.map do |(white, black, result), index|
      tagged_game('Club', result, White: white, Black: black, Round: "#{(index / 2) + 1}.#{(index % 2) + 1}", **tags)
    end.join
  end

  def standings(text, **options) = PGN.standings(StringIO.new(text), **options)

  def column(event, key) = event[:players].map { _1[key] }

  it 'ranks a single round robin by points, then Sonneborn-Berger, and prints its crosstable' do
    expect(pgn2('standings', stdin: single).to_a).to eq([0, <<~TEXT, ''])
      Club (6 games)

      Rank  Player  Rating  Points  Games   SB  Buchholz  Performance
         1  C            -       2      3  2.5         4            -
         2  D            -     1.5      3  2.5       4.5            -
         3  A            -     1.5      3    2       4.5            -
         4  B            -       1      3  1.5         5            -

         Player  1  2  3  4
      1  C       X  ½  ½  1
      2  D       ½  X  1  0
      3  A       ½  0  X  1
      4  B       0  1  0  X

      Players without a rating, who are left out of their opponents' performance: 4
    TEXT
  end

  it 'gives both results of a double round robin in the order of the rounds, whatever that of the file' do
    text = games('A B 1-0', 'B C 1/2-1/2', 'C A 0-1', 'B A 1-0', 'C B 0-1', 'A C 1-0')
    event = standings(text.split(/^(?=\[Event)/).reverse.join).first
    expect([column(event, :name), column(event, :sonneborn_berger)]).to eq([%w[A B C], [3.5, 3.75, 1.25]])
    expect(event[:crosstable]).to eq([[nil, [1, 0], [1, 1]], [[0, 1], nil, [0.5, 1]], [[0, 0], [0.5, 0], nil]])
  end

  it 'leaves a gap for a game still to come, and a star for one that is under way' do
    text = games('A B 1-0', 'C D 1/2-1/2', 'B C 0-1', 'D A *')
    expect(pgn2('standings', stdin: text).stdout).to include(<<~TEXT)
      1  C       X  .  ½  1
      2  A       .  X  *  1
      3  D       ½  *  X  .
      4  B       0  0  .  X

      Unfinished games, which are left out: 1
    TEXT
  end

  it 'gives other events a crosstable only on request' do
    first_round = games('A B 1-0', 'C D 1-0', 'E F 1-0')
    expect(standings(first_round).first).to include(crosstable: nil)
    expect(standings(games('A B 1-0', 'B C 1-0', 'C A 1-0', EventType: 'swiss')).first).to include(crosstable: nil)
    expect(standings(first_round, crosstable: true).first[:crosstable].first).to eq([nil, [], [], [1], [], []])
    expect(standings(single, crosstable: false).first).to include(crosstable: nil)
  end

  it 'lets equals share a rank' do
    expect(column(standings(games('A B 1-0', 'C D 1-0')).first, :rank)).to eq([1, 1, 3, 3])
  end

  it 'counts a bye for points only, and says what it left out' do
    event = standings(games('A B 1-0', 'C BYE 1-0', 'A ? 1-0')).first
    expect(event[:players].map { _1.values_at(:name, :points, :games) }).to eq([['A', 1, 1], ['C', 1, 0], ['B', 0, 1]])
    expect(event).to include(games: 1, left_out: { unfinished: 0, byes: 1, unnamed: 1, unrated: 3 })
  end

  it 'reports a bad game, and ranks the rest' do
    result = pgn2('standings', stdin: tagged_game('Club', '1-0', FEN: 'none') + single)
    expect(result.to_a).to match([1, start_with("Club (6 games)\n"), include('game 1: invalid starting position')])
  end

  it 'gives the dates, which show when two years of an event were added up' do
    text = games('A B 1-0', Date: '2024.01.20') + games('A B 1-0', Date: '1999.??.??') + games('A B 1-0', Date: '?')
    expect(pgn2('standings', stdin: text).stdout).to start_with("Club (3 games, 1999.??.?? to 2024.01.20)\n")
  end

  it 'keeps a large crosstable within 100 columns' do
    text = games(*[*1..40].combination(2).map { |pair| "#{pair.map { "#{_1}#{'x' * 90}" }.join(' ')} 1-0" })
    lines = pgn2('standings', stdin: text).stdout.lines(chomp: true)
    expect(lines.map(&:size).max).to be <= 100
    expect(lines.grep(/^ 1  1x/).flat_map { _1.split.drop(2) }).to eq(['X', *['1'] * 39])
  end

  it 'writes CSV, HTML and JSON, where a name stays text' do
    text = games('=<b>,& B 1-0', 'B C 1/2-1/2', 'C =<b>,& 0-1', WhiteElo: 2000, BlackElo: 2000)
    expect(pgn2('standings', '--to', 'csv', stdin: text).stdout).to eq(standings(text, to: :csv)).and start_with(<<~CSV)
      event,rank,name,rating,points,games,sonneborn_berger,buchholz,performance,against_1,against_2,against_3
      "Club",1,"'=<b>,&",2000,2,2,1,1,2800,,1,1
      "Club",2,"B",2000,0.5,2,0.25,2.5,1807,0,,0.5
    CSV
    expect(pgn2('standings', '--to', 'html', stdin: text).stdout).to include('<td>=&lt;b&gt;,&amp;</td>', '<td>½</td>')
    expect(JSON.parse(pgn2('standings', '--json', stdin: text).stdout, symbolize_names: true)).to eq(standings(text))
  end

  it 'agrees with a plain calculation for every event of a week', :corpus, :untyped do
    expected = PlainStandings.by_event(File.read(corpus('games/twic.pgn')))
    events = PGN.standings(corpus('games/twic.pgn'), crosstable: true)
    expect(events.map { _1[:event] }).to eq(expected.keys).and have_attributes(size: 22)
    events.zip(expected.values) do |event, plain|
      names = column(event, :name)
      expect(names.sort).to eq(plain.names.sort)
      expect(event[:players].map { _1.except(:performance) }).to eq(names.map { plain.row(_1) })
      performances = names.map { plain.performance(_1) }
      expect(column(event, :performance)).to match(performances.map { _1 && be_within(2.5).of(_1) })
      expect(event[:crosstable].map { |row| row.map { _1.to_a.sort } })
        .to eq(names.map { |name| names.map { plain.against(name, _1).sort } })
    end
  end
end
