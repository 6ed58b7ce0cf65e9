# frozen_string_literal: true

require 'digest'

RSpec.describe PGN::Node, 'annotations' do
  include Trees

  def commented(comment) = PGN::Game.new(%w[e4]).root.next.tap { |node| node.comment = comment }

  it 'reads every command' do
    node = commented('Good [%eval 0.2,18] [%clk 1:03:27.5] idea [%emt 0:00:04][%cal Ge2e4, Rd1h5] [%csl Yd5] [%x y]')
    expect(node).to have_attributes(text: 'Good idea', clock: 3807.5, elapsed: 4)
    expect(node.eval).to have_attributes(cp: 20, player: :white, depth: 18)
    expect(node.arrows.map(&:to_h)).to eq([{ color: :green, from: 'e2', to: 'e4' },
                                           { color: :red, from: 'd1', to: 'h5' }])
    expect(node.highlights.map(&:to_h)).to eq([{ color: :yellow, square: 'd5' }])
  end

  it 'reads nothing from no comment' do
    expect([commented(nil), game_from('1. e4').root]).to all(
      have_attributes(text: nil, clock: nil, elapsed: nil, eval: nil, arrows: [], highlights: [], nags: [])
    )
  end

  { '-0.35' => -35, '0.29' => 29, '+1.1' => 110, '3' => 300, '-.5' => -50, '0.126' => 13 }.each do |value, cp|
    it("reads an eval of #{value}") { expect(commented("[%eval #{value}]").eval.cp).to eq(cp) }
  end

  it 'reads mates from the side of White, and #0 as won by the mover' do
    expect(commented('[%eval #-3]').eval).to eq(PGN::Score.new(mate: -3))
    scores = game_from('1. e4 { [%eval #0] } e5 { [%eval #0] }').root.main_line.map(&:eval)
    expect(scores.map(&:to_cp)).to eq([10_000, -10_000])
  end

  ['[%clk soon]', '[%clk 1:00]', '[%clk -0:00:01]', '[%clk]', '[%clk 0:00:01', '[%eval 1e5]', '[%eval #]',
   '[%eval nan]', "[%eval #{'9' * 400}]", '[%cal Ge2e9]', '[%cal Xe2e4]', '[%csl Rd5d6]'].each do |command|
    it "keeps #{command[0, 20]} as text" do
      node = commented("a #{command}")
      expect(node).to have_attributes(clock: nil, eval: nil, arrows: [], highlights: [], text: "a #{command}")
      node.clock = 5
      expect(node).to have_attributes(clock: 5, comment: "a #{command} [%clk 0:00:05]")
    end
  end

  it 'changes one command in place, and leaves the rest' do
    node = commented('A [%clk 0:01:00] b [%tqu "x"] [%eval 0.1] c [%clk 0:02:00]')
    node.clock = 207.5
    expect(node.comment).to eq('A [%clk 0:03:27.5] b [%tqu "x"] [%eval 0.1] c')
    node.eval = nil
    expect(node.comment).to eq('A [%clk 0:03:27.5] b [%tqu "x"] c')
    node.text = 'New \1 words'
    expect(node.comment).to eq('New \1 words [%clk 0:03:27.5] [%tqu "x"]')
  end

  it 'takes no command from the text that it is given' do
    node = commented('[%clk 0:01:00]')
    node.text = 'Write [%clk 0:09:00], not [%clk soon]'
    expect(node).to have_attributes(clock: 60, text: 'Write [ %clk 0:09:00], not [%clk soon]')
  end

  it 'leaves no empty comment' do
    expect(commented('[%clk 0:01:00]').tap { |node| node.clock = nil }.comment).to be_nil
  end

  { 0 => '0:00:00', 10 => '0:00:10', 59.9996 => '0:01:00', 0.05 => '0:00:00.05',
    360_000 => '100:00:00' }.each do |time, text|
    it "writes #{time} seconds as #{text}" do
      expect(commented(nil).tap { |node| node.elapsed = time }.comment).to eq("[%emt #{text}]")
    end
  end

  it "writes either player's score as White sees it" do
    scores = [{ cp: 35, player: :black }, { cp: 120, depth: 9 }, { mate: 3, player: :black },
              { mate: 0, player: :black }]
    comments = scores.map { |fields| commented(nil).tap { |node| node.eval = PGN::Score.new(**fields) }.comment }
    expect(comments).to eq(['[%eval -0.35]', '[%eval 1.20,9]', '[%eval #-3]', '[%eval #0]'])
  end

  it 'takes arrows and highlights in several forms' do
    node = commented('[%cal Ba1a2]')
    node.arrows += ['e2e4', 'Rd1h5', { from: 'g1', to: 'f3', color: :yellow }]
    node.highlights = [PGN::Highlight.new(square: 'f7', color: 'red'), %w[e4]]
    expect(node.comment).to eq('[%cal Ba1a2,Ge2e4,Rd1h5,Yg1f3] [%csl Rf7,Ge4]')
    node.arrows = []
    expect(node.comment).to eq('[%csl Rf7,Ge4]')
  end

  it 'reads and writes NAGs as numbers' do
    game = game_from('1. e4!? $14 e5 $5 2. Nf3??')
    expect(game.root.main_line.map(&:nags)).to eq([[5, 14], [5], [4]])
    game.root.main_line.zip([[1, 16], [], nil]) { |node, nags| node.nags = nags }
    expect(movetext(game)).to eq('1. e4 $1 $16 1... e5 2. Nf3')
  end

  it 'refuses bad values, and changes nothing', :untyped do
    node = commented('kept')
    { clock: [-1, Float::NAN, Float::INFINITY, '1:00', 1i], eval: [0.3, PGN::Score.new(cp: 10**30)], comment: [1],
      nags: [[256], [-1], [1.0], ['x']], arrows: [['e2e9'], ['e2'], [1], ['Xe2e4'], [{ from: 'e2' }]],
      highlights: [['e4] [%clk 0:00:01'], [{ square: 'e4', color: :pink }]], text: [:a] }.each do |name, values|
      values.each { |value| expect { node.public_send("#{name}=", value) }.to raise_error(PGN::Error) }
    end
    expect(node).to have_attributes(comment: 'kept', annotation: nil)
    expect { node.parent.clock = 1 }.to raise_error(ArgumentError, /root/)
  end

  # The digest is of the first line that `bench/peers/python/trees.py annotations` prints.
  it 'reads every clock and eval of a Lichess export as python-chess does', :corpus, :untyped do
    rows = PGN.foreach(corpus('games/lichess.pgn')).flat_map do |game|
      game.root.main_line.map { |node| [node.clock, node.eval&.cp, node.eval&.mate].join(',') }
    end
    expect(rows.size).to eq(28_538)
    expect(Digest::SHA256.hexdigest(rows.join(' ')))
      .to eq('feb5b3f64bf5599aae851c91601c796c8bb6fc54680cff5e0a7080d393e59143')
  end

  it 'reads a huge hostile comment' do
    ["[%#{'a' * 200_000}", '[%clk ' * 50_000, "[%cal #{'Ge2e4,' * 50_000}x]",
     "[%eval 1#{' ' * 200_000}x]"].each do |text|
      expect(commented(text)).to have_attributes(clock: nil, eval: nil, arrows: [], text: text.squeeze(' ').strip)
    end
  end
end
