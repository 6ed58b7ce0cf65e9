# frozen_string_literal: true

RSpec.describe "A player's own statistics" do
  let(:games) do
    tagged_game('a', '1. e4 c5 1-0', White: 'Hübner, Robert', BlackElo: 2400) +
      tagged_game('b', '1. e4 c5 2. Nf3 d6 1/2-1/2', White: 'robert hubner', BlackElo: 2500) +
      tagged_game('c', '1. e4 e6 1-0', Black: 'Hubner,Robert', WhiteElo: 2600) +
      tagged_game('d', '1. e4 e6 0-1', Black: 'Hubner,Robert') +
      tagged_game('e', '1. Kb2 *', Black: 'Hubner,Robert', FEN: '7k/8/8/8/8/8/P7/K7 w - - 0 1')
  end
  let(:with_namesake) { games + tagged_game('f', White: 'Hubner, Roberta') }

  def stats(text = games, **criteria) = PGN.stats(StringIO.new(text), **criteria)

  it "gives results from the player's side, in all and by colour, under any spelling of the name" do
    player = stats(player: 'hubner')[:player]
    expect(player).to include(name: 'Hübner, Robert', games: 5, wins: 2, draws: 1, losses: 1, unfinished: 1,
                              score: 0.625, rated_games: 3, performance: 2500)
    expect(player[:white]).to include(wins: 1, draws: 1, losses: 0, performance: 2450 + 193)
    expect(player[:black]).to include(wins: 1, draws: 0, losses: 1, performance: 2600 - 800)
    expect(stats(black: 'hubner')[:player]).to include(games: 3, white: include(games: 0, score: nil))
  end

  it 'lists the opening families with the worst first' do
    expect(stats(player: 'hubner')[:player][:openings].map { _1.values_at(:family, :games, :score) })
      .to eq([['French Defense', 2, 0.5], ['Sicilian Defense', 2, 0.75]])
  end

  it 'lists several people who match, and never adds them up' do
    found = stats(with_namesake, player: 'hubner')
    expect(found[:matches].map { _1.values_at(:name, :games) }).to eq([['Hübner, Robert', 5], ['Hubner, Roberta', 1]])
    expect(found[:player]).to be_nil
    expect(stats(with_namesake, player: 'Robert Hubner')[:player]).to include(games: 5)
    expect(pgn2('stats', '--player', 'hubner', stdin: with_namesake).stdout).to include('2 players match.')
  end

  it 'adds nothing unless a player is asked for' do
    expect([stats, stats(player: 'hubner', invert: true)].map(&:keys)).to all(end_with(:shortfall))
  end

  it 'prints the tables, and says what they leave out' do
    expect(pgn2('stats', '--player', 'hubner', stdin: games).stdout).to end_with(<<~TEXT)
      Hübner, Robert  Games  Wins  Draws  Losses  Score  Performance
      In all              5     2      1       1  62.5%         2500
      As White            2     1      1       0  75.0%         2643
      As Black            3     1      0       1  50.0%         1800

      Opening, worst first  Games  Wins  Draws  Losses  Score  Performance
      French Defense            2     1      0       1  50.0%         1800
      Sicilian Defense          2     1      1       0  75.0%         2643

      Unfinished games, which are left out of scores and performance: 1
      Games against unrated players, which are left out of performance: 1
      Games that reach no named opening, which are left out of that list: 1
    TEXT
  end
end
