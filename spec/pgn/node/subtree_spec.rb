# frozen_string_literal: true

RSpec.describe PGN::Node, 'its move and what follows' do
  let(:game) do
    parse_one('[White "Tal"] [Result "1-0"] [PlyCount "4"] [Termination "normal"] ' \
              '1. e4 { Best. } e5 (1... c5 2. Nf3 (2. c3) d6) 2. Ngf3 { [%clk 0:00:09] } Nc6 1-0')
  end
  let(:root) { game.root }

  it 'has canonical SAN and a number' do
    expect([root, *root.main_line].map { [_1.move_number, _1.san] })
      .to eq([[nil, nil], [1, 'e4'], [1, 'e5'], [2, 'Nf3'], [2, 'Nc6']])
  end

  it 'counts from a set-up, and names a pass' do
    line = parse_one('[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 30"] 30... Kd7 31. 0-0-0 Ke7 32. -- *').root.main_line
    expect(line.map { [_1.move_number, _1.san] }).to eq([[30, 'Kd7'], [31, 'O-O-O+'], [31, 'Ke7'], [32, '--']])
  end

  it 'finds the end of its own line' do
    expect([root, root.next[1], root.last].map { _1.last.notation }).to eq(%w[Nc6 d6 Nc6])
    expect(root.each_node.select(&:leaf?).map(&:notation)).to eq(%w[Nc6 d6 c3])
  end

  it 'matches patterns' do
    expect(root.each_node.select { _1 in { san: 'Nf3', clock: ..10, leaf: false } }.map(&:notation)).to eq(%w[Ngf3])
  end

  it 'makes a game of a variation' do
    expect(root.next[1].to_game.to_pgn).to eq(<<~PGN)
      [White "Tal"]
      [Result "*"]
      [SetUp "1"]
      [FEN "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 2"]

      2. Nf3 (2. c3) 2... d6 *
    PGN
  end

  it 'keeps the result on the main line, and shares nothing' do
    copies = [root, root.next, root.last].map(&:to_game)
    expect(copies.map { [_1.result, _1.comment, _1.moves.size, _1.tags['PlyCount']] })
      .to eq([['1-0', nil, 4, '4'], ['1-0', 'Best.', 3, nil], ['1-0', nil, 0, nil]])
    expect { copies.each { |copy| copy.root.each_node { _1.text = 'x' } } }.not_to change(game, :to_pgn)
  end
end
