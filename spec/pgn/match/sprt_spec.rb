# frozen_string_literal: true

RSpec.describe PGN::Match::SPRT do
  include ScriptedEngines

  def llr(pairs, elo0, elo1, model = :logistic) = described_class.new(elo0:, elo1:, model:, pairs:).llr

  # From maximising each hypothesis's likelihood directly, with SciPy's SLSQP and 0.001 for a count of 0.
  { [[3, 20, 50, 30, 7], 0, 5] => [0.58049, 0.38259], [[3, 20, 50, 30, 7], -10, 30] => [3.29350, 2.52269],
    [[12, 40, 61, 25, 2], 0, 20] => [-5.74497, -3.56736], [[0, 0, 0, 0, 6], 0, 100] => [1.48218, 1.91945],
    [[0, 1, 0, 2, 0], 0, 5] => [0.02746, 0.01970], [[0, 9, 0, 0, 0], 0, 200] => [-6.59772, -7.32979] }
    .each do |test, expected|
    it "has the log-likelihood ratios #{expected} for #{test}" do
      expect(%i[logistic normalized].map { llr(*test, _1) }).to match(expected.map { be_within(1e-5).of(_1) })
    end
  end

  it "agrees with the figures in fastchess's tests" do
    expect(llr([365, 16_618, 36_229, 16_974, 390], 0, 2, :normalized)).to be_within(0.005).of(2.25)
    expect(llr([223, 9863, 21_279, 10_037, 246], 0.5, 2.5)).to be_within(0.005).of(-3.07)
  end

  it 'has a finite ratio, of the right sign, for the most lopsided counts and bounds' do
    { logistic: 1000, normalized: 200 }.to_a.product([1, 1_000_000]) do |(model, limit), count|
      ratios = (0..4).map { |kind| llr(Array.new(5) { _1 == kind ? count : 0 }, -limit, limit, model) }
      expect(ratios).to all(be_finite).and match([be < 0, be < 0, be_within(0.01).of(0), be > 0, be > 0])
    end
  end

  it "has Wald's bounds, and a verdict beyond them" do
    test = described_class.new(elo0: 0, elo1: 20, alpha: 0.01, beta: 0.2)
    expect(test).to have_attributes(llr: 0, verdict: nil, bounds: [-1.5994, 4.3820].map { be_within(1e-4).of(_1) })
    expect([[12, 40, 61, 25, 2], [2, 25, 61, 50, 12]].map { described_class.new(elo0: 0, elo1: 20, pairs: _1).verdict })
      .to eq(%i[h0 h1])
    expect([0, 1.5, 1.5].reduce(test, :add).pairs).to eq([1, 0, 0, 2, 0])
  end

  describe 'in a match' do
    let(:mute) { { command: script(go: 'bestmove (none)'), name: 'Mute' } }

    # Each won pair adds log(0.76 / 0.5), or 0.418, and the bound is log(19), or 2.944.
    it 'stops at the pair that decides it' do
      match = PGN.match(nil, mute, depth: 1, sprt: [0, 200])
      expect(match).to have_attributes(size: 16, games: have_attributes(size: 16))
      expect(match.sprt).to have_attributes(verdict: :h1, pairs: [0, 0, 0, 0, 8])
      expect(survivors).to be_empty
    end

    it 'has no verdict if the games run out, and counts only whole pairs' do
      expect(PGN.match(mute, depth: 1, games: 5, sprt: { elo0: -5, elo1: 0, model: :normalized }).sprt)
        .to have_attributes(verdict: nil, pairs: [2, 0, 0, 0, 0], model: :normalized)
    end

    it 'plays the same games to the same verdict on any number of threads', :untyped do
      one, three = [1, 3].map { PGN.match(nil, depth: 1, resign: 300, max_moves: 20, sprt: [0, 300], threads: _1) }
      expect(one.sprt.verdict).to eq(:h0)
      expect([three.to_s, three.games.map(&:moves)]).to eq([one.to_s, one.games.map(&:moves)])
    end

    it 'shows the test after each pair and at the end' do
      run = pgn2('match', '-e', mute[:command].join(' '), '-e', 'builtin', *%w[--depth 1 --sprt -200,0 --sprt-beta 0.2])
      expect(run.stderr).to include("Pairs with 0, 0.5, 1, 1.5 and 2 points: 4, 0, 0, 0, 0\n",
                                    "SPRT of Elo [-200, 0]: LLR -1.67 (-1.56, 2.77), H0 accepted\n")
      expect(run.stderr).to match(/^Game 4: .* now \+0 =0 -4, LLR -0.84 \(-1.56, 2.77\)$/)
    end

    it 'warns of pairs that only repeat earlier ones' do
      match = PGN.match(nil, depth: 1, max_moves: 2, games: 6, sprt: [0, 5], epd: StringIO.new(PGN::FEN::INITIAL))
      expect(match.to_s).to include('2 of the pairs repeated an earlier one')
    end

    [[5, 0], [0, 0], [0], [0, 5, 9], %w[0 5], [0, Float::NAN], [0, 1001], '0,5', { elo0: 0 }, true,
     { elo0: 0, elo1: 5, alpha: 0.5 }, { elo0: 0, elo1: 5, bet: 0.1 }].each do |sprt|
      it "refuses #{sprt.inspect} before an engine starts", :untyped do
        expect { PGN.match('no-such-engine', sprt:) }.to raise_error(PGN::InvalidArgumentError, /sprt/)
      end
    end

    [%w[--sprt 5], %w[--sprt 0,x], ['--sprt', '0,'], %w[--sprt 5,0], %w[--sprt-alpha 0.1],
     %w[--sprt 0,5 --sprt-model bayes]].each do |arguments|
      it "refuses #{arguments.join(' ')}" do
        expect(pgn2('match', *arguments)).to have_attributes(status: 2, stdout: '', stderr: /sprt/)
      end
    end
  end
end
