# frozen_string_literal: true

require 'json'

RSpec.describe PGN::Review do
  include ScriptedEngines

  def parse(text) = PGN.parse(text).first

  def faults(side) = side.to_h.slice(:inaccuracies, :mistakes, :blunders).select { |_, count| count.positive? }

  it 'gives the figures that the formulas give by hand' do
    # Win% goes 51.38, 50.00, 75.11: the drops are 1.38 for White and 25.11 for Black.
    review = parse(%([White "Ann"]\n\n1. a3 { [%eval 0.0] } f5 { [%eval 3.0] } *)).review
    expect(review.white).to have_attributes(name: 'Ann', accuracy: 94.98, average_loss: 15, blunders: 0, worst_ply: 1)
    expect(review.black).to have_attributes(name: '?', accuracy: 32.4, average_loss: 300, blunders: 1,
                                            worst_ply: 2, worst_move: '1... f5', worst_drop: 25.11)
    expect(JSON.parse(review.to_json)['black']).to include('accuracy' => 32.4, 'worst_ply' => 2)
  end

  {
    %w[-7.00 #-3] => :blunders, %w[-7.01 #-3] => :mistakes, %w[-9.99 #-3] => :mistakes,
    %w[-10.00 #-3] => :inaccuracies, %w[#3 7.00] => :blunders, %w[#3 7.01] => :mistakes, %w[#3 9.99] => :mistakes,
    %w[#3 10.00] => :inaccuracies, %w[#3 #-3] => :blunders, %w[#3 #9] => nil, %w[#-9 #-1] => nil, %w[#-9 -3.00] => nil,
    %w[0.00 #2] => nil, %w[20.00 7.50] => :inaccuracies, %w[10.00 7.50] => nil
  }.each do |(before, after), fault|
    it "counts a fall from #{before} to #{after} among #{fault || 'no faults'}" do
      game = parse("1. e4 { [%eval 0.2] } e5 { [%eval #{before}] } 2. a3 { [%eval #{after}] } *")
      expect(faults(game.review.white)).to eq(fault ? { fault => 1 } : {})
    end
  end

  it 'needs no evaluation of a mating move, and no engine' do
    game = parse('1. f3 { [%eval -0.5] } e5 { [%eval -0.5] } 2. g4 { [%eval #-1] } Qh4# 0-1')
    expect(game).to be_evaluated
    expect(game.review(engine: 'no such engine').black).to have_attributes(accuracy: 100, moves: 2, worst_ply: nil)
  end

  it 'leaves out a null move, and the first move from a position that has no evaluation' do
    moves = '1... Kd7 { [%eval 5] } 2. -- { [%eval 0] } Kc6 { [%eval 4] } *'
    tags = %([FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"]\n\n)
    expect(parse(tags + moves).review).to have_attributes(unjudged: 2, black: have_attributes(worst_move: '2... Kc6'),
                                                          white: have_attributes(moves: 0, accuracy: nil))
    expect(parse("#{tags}{ [%eval 5] } #{moves}").review.unjudged).to eq(1)
  end

  it 'has no figures for a game without moves' do
    expect(PGN::Game.new([]).review.white).to have_attributes(moves: 0, accuracy: nil, average_loss: nil, blunders: 0)
  end

  it 'asks the built-in engine when an evaluation is missing' do
    game = parse('1. e4 { [%eval 0.2] } e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0')
    expect(game).not_to be_evaluated
    expect(game.review(depth: 4).black).to have_attributes(blunders: 1, worst_ply: 6)
  end

  context 'with an engine that sees +2.00 for the side to move' do
    let(:engine) { script(go: ['info score cp 200', 'bestmove (none)']) }

    it 'uses no evaluation of the game unless all are there, or it is told to' do
      game = parse('1. e4 { [%eval 0.15] } e5 *')
      expect([{}, { keep_evals: true }].map { game.review(engine:, **_1).white.average_loss }).to eq([215, 0])
      expect(parse('1. e4 { [%eval 0.15] } *').review(engine:, replace: true).white.average_loss).to eq(215)
      expect(survivors).to be_empty
    end
  end

  it 'refuses a wrong limit even if no engine is needed' do
    expect { PGN::Game.new([]).review(dept: 3) }.to raise_error(ArgumentError, /dept/)
  end

  it 'agrees with a plain calculation on the evaluated games from Lichess', :corpus, :untyped do
    games = PGN.read(corpus('games/lichess.pgn')).select { |game| game.pgn.include?('[%eval') }
    expect(games.size).to eq(37)
    games.each do |game|
      review = game.review
      PlainReview.new(game.pgn).sides.zip([review.white, review.black]) do |expected, side|
        expect(side).to have_attributes(expected.transform_values { _1.is_a?(Float) ? be_within(0.006).of(_1) : _1 })
      end
    end
  end
end
