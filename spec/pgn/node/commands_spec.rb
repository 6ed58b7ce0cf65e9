# frozen_string_literal: true

require 'json'

RSpec.describe PGN::Node, 'comment commands' do
  include CommandLine
  include Trees

  def after_e4(comment) = game_from("1. e4 {#{comment}} *").root.next

  def numbers(node) = [node.clock, node.eval&.cp, node.eval&.mate]

  def read(pgn) = PGN.parse(pgn).flat_map { |game| game.root.main_line.map { |node| numbers(node) } }

  def exported(pgn)
    rows = pgn2('export', '--per', 'move', '--to', 'jsonl', '-', stdin: pgn).stdout.lines
    rows.map { |row| JSON.parse(row).values_at('clock_seconds', 'eval_cp', 'eval_mate') }
  end

  # Each is after 1. e4, and gives the clock, the centipawns and the mate.
  {
    '[%eval 0.285]' => [nil, 29, nil], '[%eval -0.285]' => [nil, -29, nil], '[%eval 1.005]' => [nil, 101, nil],
    '[%eval 0.30000000000000004]' => [nil, 30, nil], "[%eval 0.284#{'9' * 40}]" => [nil, 28, nil],
    '[%eval 0.995]' => [nil, 100, nil], '[%eval 31]' => [nil, 3100, nil], '[%eval 31.0,20]' => [nil, 3100, nil],
    '[%eval 31,20]' => [nil, 31, nil], '[%eval -3722, 30]' => [nil, -3722, nil], '[%eval 0,0]' => [nil, 0, nil],
    '[%eval 32764,20]' => [nil, nil, 3], '[%eval -32766,0]' => [nil, nil, -1],
    '[%eval -M1]' => [nil, nil, -1], '[%eval M4]' => [nil, nil, 4], '[%eval +M4,20]' => [nil, nil, 4],
    '[%eval M-2]' => [nil, nil, -2], '[%eval -#3]' => [nil, nil, -3], '[%eval -M-1]' => [nil, nil, nil],
    '[%eval-0.3][%clk0:01:00]' => [60, -30, nil], '[%evaluation 0.3]' => [nil, nil, nil],
    '[%clk 1.14]' => [1.14, nil, nil], '[%clk 0:00:01.2000000000000002]' => [1.2, nil, nil],
    '[%clk 0:00:59.9999999999]' => [60, nil, nil], "[%clk\n0:00:05\v]" => [5, nil, nil],
    '[%clk} {0:01:00]' => [60, nil, nil], 'a} ({[%clk 0:00:07]}) {b' => [7, nil, nil],
    'a} ({[%eval 1]} 1. d4 {[%eval 2]}) {[%eval 3]' => [nil, 300, nil],
    '+0.13/12 0.29s' => [nil, 13, nil], '-1.50/9' => [nil, -150, nil], '0.00/31 48s' => [nil, 0, nil],
    '+0.28/11 0.116s, n=278950' => [nil, 28, nil], '[%clk 0:00:09]} {+0.13/12 290ms' => [9, 13, nil],
    '+0.13/12 0.29s [%eval 0.5]' => [nil, 50, nil], '+M5/91 0.015s' => [nil, nil, 2], '-M4/4 0s' => [nil, nil, -2],
    '+M1/127 0.003s, White mates' => [nil, nil, 0], 'book' => [nil, nil, nil], '2.5/3' => [nil, nil, nil],
    '+2.5/3 so far' => [nil, nil, nil], '1/2 5s' => [nil, nil, nil], 'It was +0.13/12 0.29s' => [nil, nil, nil]
  }.each do |comment, expected|
    it "reads and exports #{comment[0, 50].inspect} alike" do
      pgn = "1. e4 {#{comment}} *"
      expect([read(pgn), exported(pgn)]).to all(eq([expected]))
    end
  end

  it "takes an engine's score as the mover's, whoever starts" do
    pgn = %([FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"]\n\n1... Kd7 {-5.00/9 1s} 2. Ra6 {+M21/9 1s} Kc7 {-M20/9 1s} *)
    expect([read(pgn), exported(pgn)]).to all(eq([[nil, 500, nil], [nil, nil, 10], [nil, nil, 10]]))
  end

  it 'reads and exports scraps of commands alike', :untyped do
    scraps = ['[%eval ', '[%clk ', '[%emt', ']', ']', '[', '0', '31', '.285', ',20', '0:01:', '-', '+', 'M', '#', ' ',
              "\n", '/12', ' 3s', '} {', '} ({', 'é', '+0.13/12', '[%clk 0:00:01.5]', '[%eval 7,1]']
    random = Random.new(15)
    comments = Array.new(3000) { Array.new(random.rand(1..6)) { scraps.sample(random:) }.join }
    pgn = comments.map { |text| "1. e4 e5 {#{text}}#{')' * text.count('(')} *\n\n" if text.count('(') < 2 }.join
    expect(exported(pgn)).to eq(read(pgn)).and include([nil, -13, nil], [1.5, nil, nil])
  end

  it 'counts down the mates of a real match to the mate on the board', :corpus do
    pgn = File.read(corpus('games/cutechess-fischerrandom.pgn'))
    endings = PGN.parse(pgn).map { |game| game.root.main_line.to_a.last(3) }.select { _1.last.position.checkmate? }
    expect(endings.map { |nodes| nodes.map { |node| node.eval.to_cp } })
      .to eq([[-9999, -9999, -10_000], [9999, 9999, 10_000]] * 2)
    expect(exported(pgn)).to eq(read(pgn))
  end

  { '[%emt 1.75]' => 1.75, '[%emt 12]' => 12, '[%emt 3s]' => 3, '+0.13/12 0.29s' => 0.29, '0.003s, Draw' => 0.003,
    '+0.13/12 0.29s [%emt 2]' => 2, '1990s' => nil, '1.5s was all he had' => nil, '[%emt 1:05]' => nil }
    .each do |comment, seconds|
    it("takes #{seconds.inspect} for the time spent in #{comment}") { expect(after_e4(comment).elapsed).to eq(seconds) }
  end

  it 'reads and replaces marks with no space after the name' do
    node = after_e4('a [%calRg8f6,Gb8c6] [%cslYd4 Rd5] [%calm]')
    expect([node.arrows.map(&:to_s), node.highlights.map(&:to_s), node.text]).to eq([%w[Rg8f6 Gb8c6], %w[Yd4 Rd5], 'a'])
    node.arrows = ['e7e5']
    expect(node.comment).to eq('a [%cal Ge7e5] [%cslYd4 Rd5] [%calm]')
  end

  it "gives the root the commands of the game's comment" do
    root = game_from('{ Start [%cal Ge2e4] [%csl Rd5] } { [%clk 0:05:00] [%eval 0.2] [%emt 0] } 1. e4').root
    expect(root).to have_attributes(clock: 300, elapsed: 0, eval: PGN::Score.new(cp: 20), comment: nil,
                                    arrows: [PGN::Arrow.from('e2e4')], highlights: [PGN::Highlight.from('Rd5')])
    expect(game_from('{+0.13/12 0.29s} 1. e4').root).to have_attributes(eval: nil, elapsed: nil)
  end

  it 'reads back a whole number of pawns that it wrote with a depth' do
    node = after_e4('')
    [3100, 32_766].each do |cp|
      node.eval = PGN::Score.new(cp:, depth: 20)
      expect(node.eval).to have_attributes(cp:, depth: 20)
    end
  end

  it "keeps an engine's note as text, and clears either half of it" do
    nodes = Array.new(2) { after_e4('+0.13/12 48s, Draw') }
    expect(nodes.first).to have_attributes(text: '+0.13/12 48s, Draw', eval: have_attributes(depth: 12))
    nodes.first.eval = nil
    nodes.last.elapsed = nil
    expect(nodes.map { |node| [node.comment, node.eval&.cp, node.elapsed] })
      .to eq([['[%emt 0:00:48] Draw', nil, 48], ['+0.13/12, Draw', 13, nil]])
  end
end
