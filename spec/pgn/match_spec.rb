# frozen_string_literal: true

RSpec.describe PGN::Match do
  include ScriptedEngines

  let(:mute) { { command: script(go: 'bestmove (none)'), name: 'Mute' } }

  it 'plays the games that the command does' do
    match = PGN.match(nil, depth: 2, games: 2, max_moves: 8, seed: 3)
    run = pgn2(*%w[match --depth 2 --games 2 --max-moves 8 --seed 3])
    expect(match.games.map(&:moves)).to eq(PGN.parse(run.stdout).map(&:moves)).and all(have_attributes(size: 16))
    expect(match).to have_attributes(names: [/ #1\z/, / #2\z/], reasons: ['Move limit'] * 2, draws: 2, elo: 0)
  end

  it "keeps the first engine's score, and says who forfeited" do
    expect(PGN.match(mute, depth: 1, games: 3))
      .to have_attributes(wins: 0, draws: 0, losses: 3, points: 0, elo: -Float::INFINITY, elo_error: nil,
                          forfeits: { ['Mute', 'gave no move'] => 3 })
    expect(PGN.match(nil, mute, depth: 1, games: 3).record).to eq('+3 =0 -0')
  end

  it 'gives a block each game in order, with the score so far' do
    seen = []
    match = PGN.match(mute, depth: 1, games: 3, threads: 3) { |game, score| seen << [game.tags['Round'], score.losses] }
    expect([seen, match.games]).to eq([[['1', 1], ['2', 2], ['3', 3]], []])
  end

  it 'leaves no engine running after a break' do
    expect(PGN.match(mute, mute, games: 100) { |_, score| break score.size if score.size == 2 }).to eq(2)
    expect(survivors).to be_empty
  end

  it 'takes a clock without an increment' do
    expect(PGN.match(mute, mute, games: 1, clock: 30).games.first.tags['TimeControl']).to eq('30+0')
  end

  { { games: 0 } => /games/, { gmaes: 2 } => /gmaes/, { mate: 1 } => /mate/, { depth: 0 } => /depth/,
    { clock: 0 } => /clock/, { clock: '10+1' } => /clock/, { clock: [1, 2, 3] } => /clock/, { margin: -1 } => /margin/,
    { resign: 0.5 } => /resign/, { book: 'a', epd: 'b' } => /not both/, { threads: 0 } => /threads/ }
    .each do |options, message|
    it "refuses #{options} before an engine starts", :untyped do
      expect { PGN.match('no-such-engine', **options) }.to raise_error(PGN::InvalidArgumentError, message)
    end
  end

  it 'refuses an engine that is missing, or wrongly described' do
    expect { PGN.match('no-such-engine') }.to raise_error(PGN::Engine::NotFoundError)
    expect { PGN.match({ comand: 'stockfish' }) }.to raise_error(PGN::InvalidArgumentError, /comand/)
  end

  describe 'the score' do
    def score(wins, draws, losses)
      described_class.new(%w[A B]).tap do |match|
        { 1 => wins, 0.5 => draws, 0 => losses }.each do |points, count|
          count.times do
            match.add(points, 'Move limit')
          end
        end
      end
    end

    # 400 log10(0.6 / 0.4) is 70.4; the mean's standard error is sqrt(0.14 / 100), so the interval is 18.6 to 125.7.
    it 'has an Elo difference and its error' do
      expect(score(40, 40, 20)).to have_attributes(
        elo: be_within(0.1).of(70.4), elo_error: be_within(0.1).of(53.6),
        to_s: "A vs B: +40 =40 -20, 60/100 (60.0%)\nElo difference: +70 +/- 54 (95%)"
      )
    end

    it 'has no finite figure where the games give none' do
      expect([score(0, 0, 3), score(1, 0, 1),
              score(0, 2, 0)].map(&:to_s)).to match([/-inf/, %r{\+0 \+/- inf}, /no error/])
    end
  end

  it "takes 'builtin' for the built-in engine, as the command does" do
    match = PGN.match('builtin', { command: 'built-in' }, games: 1, depth: 1, max_moves: 1)
    expect(match.names).to all(start_with(PGN::Engine.open(&:name)))
  end
end
