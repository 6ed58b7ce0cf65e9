# frozen_string_literal: true

RSpec.describe PGN::Engine, '#annotate' do
  include ScriptedEngines

  # Each answer is the mover's score and line, for one position after another.
  def annotate(game, *answers)
    replies = answers.map { |score, line| ["info score #{score} pv #{line}", "bestmove #{line.split.first}"] }
    with_uci(go: ruby("puts (@replies ||= #{replies.inspect}).shift")) { |engine| engine.annotate(game, depth: 1) }
  end

  def parse(text) = PGN.parse(text).first

  it "writes each evaluation from White's side" do
    game = annotate(parse('1. e4 e5 *'), ['cp 30', 'e2e4'], ['cp -25', 'e7e5'], ['mate 12', 'g1f3'])
    expect(game.moves.map(&:comment)).to eq(['[%eval 0.25]', '[%eval #12]'])
  end

  # From an even game, the logistic curve loses 0.05, 0.10 and 0.15 at 54.5, 110.1 and 168.1 centipawns.
  { 54 => [], 55 => [6], 110 => [6], 111 => [2], 168 => [2], 169 => [4] }.each do |loss, nags|
    it "gives #{nags} to a move that loses #{loss} centipawns" do
      expect(annotate(parse('1. a3 *'), ['cp 0', 'e2e4'], ["cp #{loss}", 'e7e5']).root.next.nags).to eq(nags)
    end
  end

  it 'forgives the same loss in a decided game' do
    expect(annotate(parse('1. a3 *'), ['cp 1200', 'e2e4'], ['cp -900', 'e7e5']).root.next.nags).to be_empty
  end

  { ['cp -800', 'mate 3'] => [2], ['mate 3', 'cp -800'] => [2], ['mate 3', 'mate -9'] => [] }.each do |scores, nags|
    it "gives #{nags} where #{scores.first} for the mover becomes #{scores.last} for the other side" do
      expect(annotate(parse('1. a3 *'), *scores.zip(%w[e2e4 e7e5])).root.next.nags).to eq(nags)
    end
  end

  it "never marks the engine's own choice" do
    expect(annotate(parse('1. e4 *'), ['cp 0', 'e2e4'], ['cp 500', 'e7e5']).root.next.nags).to be_empty
  end

  it 'adds the better line after what is there, and leaves the original alone' do
    original = parse('{ Start } 1. a3 $14 { Odd [%clk 0:01:00] } (1. d4 { Solid }) *')
    before = original.to_pgn
    game = annotate(original, ['cp 20', 'e2e4 e7e5'], ['cp 300', 'e7e5'])
    expect(game.comment).to eq('Start')
    expect(game.root.next).to have_attributes(nags: [4, 14], text: 'Odd', clock: 60, eval: PGN::Score.new(cp: -300))
    expect(game.moves.first.variations).to eq([%w[d4], %w[e4 e5]])
    expect(game.root.variations.map(&:comment)).to eq(['Solid', '[%eval 0.20]'])
    expect(original.to_pgn).to eq(before)
  end

  { 'mate 3' => '#2', 'mate 1' => '#0', 'cp 900' => '9.00' }.each do |score, written|
    it "counts #{score} from after the better move, as in the main line" do
      game = annotate(parse('1. a3 *'), [score, 'e2e4'], ['cp 0', 'e7e5'])
      expect(game.root.variations.map(&:comment)).to eq(["[%eval #{written}]"])
    end
  end

  it 'changes nothing the second time' do
    answers = [['cp 20', 'e2e4 e7e5'], ['cp 300', 'e7e5']]
    once = annotate(parse('1. a3 *'), *answers)
    expect(annotate(parse(once.to_pgn(format: :export)), *answers).to_pgn(format: :export))
      .to eq(once.to_pgn(format: :export))
  end

  it 'evaluates the mate on the board, and a null move without judging it' do
    game = PGN::Engine.open('stockfish') do |engine|
      engine.annotate(parse('1. f3 e5 2. -- a6 3. g4 Qh4# 0-1'), depth: 4)
    end
    nodes = game.root.main_line.to_a
    expect(nodes[2]).to have_attributes(nags: [], eval: PGN::Score)
    expect(nodes.last(2).map { |node| node.eval.mate }).to eq([-1, 0])
  end

  it 'refuses an illegal game before it searches' do
    expect { annotate(PGN::Game.new(%w[e4 e4])) }.to raise_error(PGN::IllegalMoveError)
    expect(heard.grep(/\Ago/)).to be_empty
  end
end
