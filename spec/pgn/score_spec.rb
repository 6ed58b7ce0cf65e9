# frozen_string_literal: true

RSpec.describe PGN::Score do
  def cp(number, player = :white) = described_class.new(cp: number, player:)
  def mate(number, player = :white) = described_class.new(mate: number, player:)

  it 'gives the same score as either side sees it' do
    score = cp(35, :black)
    expect(score.white).to have_attributes(cp: -35, mate: nil, player: :white)
    expect([score.black, score.pov('b'), score.white.black]).to all(eq(score))
    expect(mate(-3).pov(:black)).to have_attributes(cp: nil, mate: 3, player: :black)
  end

  it 'knows who has been mated when the mate is on the board' do
    mated = mate(0, :black)
    expect([mated.to_cp, mated.win_chance, mated.to_s]).to eq([-10_000, 0.0, '#-0'])
    expect([mated.white.to_cp, mated.white.win_chance, mated.white.to_s]).to eq([10_000, 1.0, '#0'])
    expect(mated.white.black).to eq(mated)
  end

  it 'ranks quick mates above slow ones, and slow losses above quick ones' do
    scores = [mate(0), mate(-1), mate(-9), cp(-20_000), cp(0), cp(20_000), mate(9), mate(1), mate(0, :black).white]
    expect(scores.shuffle(random: Random.new(1)).sort).to eq(scores)
  end

  it "refuses to rank two players' scores" do
    expect { cp(1) < cp(2, :black) }.to raise_error(ArgumentError, /white's score with black's/)
    expect(cp(0)).not_to eq(cp(0, :black))
  end

  it 'counts a mate in centipawns' do
    expect([mate(3).to_cp, mate(-3).to_cp, mate(2).to_cp(mate: 500), cp(-7).to_cp]).to eq([9997, -9997, 498, -7])
  end

  it 'gives winning chances that add up to one' do
    expect(cp(0).win_chance).to eq(0.5)
    expect(cp(300).win_chance).to be_within(0.005).of(0.75)
    expect(cp(300).win_chance + cp(300).black.win_chance).to be_within(1e-12).of(1)
    expect(cp(10**400).win_chance).to eq(1.0)
  end

  it 'prints pawns or moves' do
    expect([cp(35), cp(-5), cp(0), cp(1200), mate(3), mate(-3)].join(' ')).to eq('+0.35 -0.05 0.00 +12.00 #3 #-3')
  end

  it 'is a hash key whatever its depth' do
    expect({ cp(5) => :found }[described_class.new(cp: 5, depth: 20)]).to eq(:found)
  end

  it 'refuses what is no score', :untyped do
    [{}, { cp: 1, mate: 1 }, { cp: 0.5 }, { mate: '3' }, { cp: 1, player: :red }, { cp: 1, depth: -1 }].each do |fields|
      expect { described_class.new(**fields) }.to raise_error(PGN::Error)
    end
  end

  it 'is negated for the same player' do
    expect(-described_class.new(cp: 35, player: :black, depth: 9))
      .to have_attributes(cp: -35, player: :black, depth: 9, frozen?: true)
    expect([3, -3, 0].map { |mate| (-described_class.new(mate:)).to_cp }).to eq([-9997, 9997, 10_000])
  end
end
