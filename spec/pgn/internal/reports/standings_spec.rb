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

  it 'prints no crosstable for an event that names no players, even on request' do
    expect(pgn2('standings', '--crosstable', stdin: games('? ? 1-0')).to_a)
      .to eq([0, "Club (0 games)\n\nGames that do not name two players, which are left out: 1\n", ''])
  end

  it 'lets equals share a rank' do
    expect(column(standings(games('A B 1-0', 'C D 1-0')).first, :rank)).to eq([1, 1, 3, 3])
  end

  it 'counts a bye for points only, and says what it left out' do
    event = standings(games('A B 1-0', 'C BYE 1-0', 'A ? 1-0')).first
    expect(event[:players].map { _1.values_at(:name, :points, :games) }).to eq([['A', 1, 1], ['C', 1, 0], ['B', 0, 1]])
    expect(event).to include(games: 1, left_out: { other_editions: 0, unfinished: 0, byes: 1, unnamed: 1, unrated: 3 })
  end

  it 'reports a bad game, and ranks the rest' do
    result = pgn2('standings', stdin: tagged_game('Club', '1-0', FEN: 'none') + single)
    expect(result.to_a).to match([1, start_with("Club (6 games)\n"), include('game 1: invalid starting position')])
  end

  describe 'of an event that keeps its name' do
    def held(*dates) = dates.map { games('A B 1-0', Date: _1, Round: '?') }.join

    def editions(*dates) = standings(held(*dates)).map { [_1[:games], *_1[:dates]&.uniq] }

    it 'are apart for each time that it was held, whatever the order of the games' do
      expect(editions('2024.12.29', '2024.01.03', '2025.01.02', '2023.12.28'))
        .to eq([[2, '2023.12.28', '2024.01.03'], [2, '2024.12.29', '2025.01.02']])
    end

    it "stay together over a league's season, and with games that lack some of the date" do
      season = editions('2023.10.01', '2023.12.01', '2024.04.30', '2023.??.??', '2024.00.00', '?')
      expect(season.map(&:first)).to eq([6])
    end

    it 'go by the year where there is no more, and guess no year for a game without one' do
      expect(editions('1999.??.??', '?', '1998.??.??', '1999.??.??')).to eq([[1, '1998.??.??'], [2, '1999.??.??'], [1]])
    end

    it 'say so, and have different names in CSV' do
      text = held('2023.01.20', '2024.01.20')
      expect(pgn2('standings', stdin: text).stdout).to include("other dates, which --no-editions would add: 1\n")
      expect(standings(text, to: :csv)).to include('"Club (2023.01.20)",1,', '"Club (2024.01.20)",1,')
    end

    it 'are added up on request' do
      text = held('2024.01.20', '1999.??.??', '?')
      expect(pgn2('standings', '--no-editions', stdin: text).stdout)
        .to start_with("Club (3 games, 1999.??.?? to 2024.01.20)\n")
      expect(standings(text, editions: false).size).to eq(1)
    end
  end

  it 'says when a round is there twice, but not for a return game in the same round' do
    expect(pgn2('standings', stdin: single * 2).stdout).to include("which count but may be duplicates: 6\n")
    expect(standings(single * 2, unique_by: %w[players Round]).first).to include(games: 6, repeats: 0)
    expect(standings(games('A B 1-0', 'B A 1-0')).first).to include(repeats: 0)
  end

  it 'keeps a large crosstable within 100 columns' do
    text = games(*[*1..40].combination(2).map { |pair| "#{pair.map { "#{_1}#{'x' * 90}" }.join(' ')} 1-0" })
    lines = pgn2('standings', stdin: text).stdout.lines(chomp: true)
    expect(lines.map(&:size).max).to be <= 100
    expect(lines.grep(/^ 1  1x/).flat_map { _1.split.drop(2) }).to eq(['X', *['1'] * 39])
  end

  it 'lines up names in wide letters or with combining accents, and keeps them within 100 columns' do
    text = games("#{'王' * 60} Re\u0301ti 1-0", "Re\u0301ti B 1-0", "B #{'王' * 60} 0-1", Event: '赛' * 60)
    lines = pgn2('standings', stdin: text).stdout.gsub(/\p{Han}/, 'xx').delete("\u0301").lines(chomp: true)
    expect(lines.map(&:size).max).to be <= 100
    expect([lines[2, 4], lines[7, 4]].map { |table| table.map(&:size).uniq.size }).to eq([1, 1])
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
