# frozen_string_literal: true

RSpec.describe PGN::Node, 'editing' do
  include Trees

  let(:game) { game_from('1. e4 e5 (1... Nf6 (1... d5)) (1... c5 2. c3) 2. Nf3') }
  let(:root) { game.root }
  let(:e4) { root.next }

  {
    %w[promote e5] => '1. e4 e5 (1... Nf6) (1... d5) (1... c5 2. c3) 2. Nf3',
    %w[promote Nf6] => '1. e4 e5 (1... Nf6) (1... d5) (1... c5 2. c3) 2. Nf3',
    %w[promote d5] => '1. e4 e5 (1... d5) (1... Nf6) (1... c5 2. c3) 2. Nf3',
    %w[demote e5] => '1. e4 Nf6 (1... e5 2. Nf3) (1... d5) (1... c5 2. c3)',
    %w[demote d5] => '1. e4 e5 (1... Nf6) (1... c5 2. c3) (1... d5) 2. Nf3',
    %w[demote c5] => '1. e4 e5 (1... Nf6) (1... d5) (1... c5 2. c3) 2. Nf3',
    %w[promote_to_main c5] => '1. e4 c5 (1... e5 2. Nf3) (1... Nf6) (1... d5) 2. c3',
    %w[demote_to_last e5] => '1. e4 Nf6 (1... d5) (1... c5 2. c3) (1... e5 2. Nf3)',
    %w[demote_to_last Nf6] => '1. e4 e5 (1... d5) (1... c5 2. c3) (1... Nf6) 2. Nf3',
    %w[delete Nf6] => '1. e4 e5 (1... d5) (1... c5 2. c3) 2. Nf3',
    %w[delete e5] => '1. e4 Nf6 (1... d5) (1... c5 2. c3)'
  }.each do |(edit, move), result|
    it "gives #{result} after #{edit} on #{move}" do
      moves = game.moves
      node = e4.child(move)
      expect(node.public_send(edit)).to be(edit == 'delete' ? e4 : node)
      expect([movetext(game), movetext(PGN.parse(game.to_pgn).first)]).to all(eq(result))
      expect(game.moves).to be(moves)
    end
  end

  it 'leaves other branching points as they were' do
    node_at(game, 'e4 e5 Nf3').delete
    root.add_variation(%w[d4 0-0])
    expect(movetext(game)).to eq('1. e4 (1. d4 O-O) 1... e5 (1... Nf6 (1... d5)) (1... c5 2. c3)')
  end

  it 'adds a first child, or extends a line' do
    expect(e4.add_main_variation(%w[e6 d4]).next.add_main_variation('d5').path).to eq(%w[e4 e6 d4 d5])
    expect(movetext(game)).to eq('1. e4 e6 (1... e5 2. Nf3) (1... Nf6) (1... d5) (1... c5 2. c3) 2. d4 d5')
  end

  it 'adds a copy of a given MoveText' do
    expect(root.add_variation(e4.move).move).not_to be(e4.move)
    expect(root.children.map(&:notation)).to eq(%w[e4 e4])
  end

  it 'plays along known moves, and adds the rest in canonical SAN' do
    expect(root.play(%w[e2e4 c7c5 c3])).to be(e4[3].next)
    expect(root.play(%w[e4 d5 f1b5 c7c6]).path).to eq(%w[e4 d5 Bb5+ c6])
    expect(e4.play('Nb8-c6')).to be(e4.children.last)
    expect(e4.play([])).to be(e4)
  end

  it 'changes nothing when an edit is refused', :untyped do
    leaf = node_at(game, 'e4 d5')
    edits = [-> { e4.play(%w[a6 d4 Ke6]) }, -> { leaf.add_variation('e5') }, -> { e4.add_variation([]) },
             -> { e4.add_variation('a6 d4') }, -> { e4.add_main_variation(['a6', nil]) }, -> { e4.play(3) }]
    before = game.to_pgn
    edits.each { |edit| expect(&edit).to raise_error(PGN::Error) }
    expect(game.to_pgn).to eq(before)
  end

  it 'refuses to move or delete the root' do
    %i[promote demote promote_to_main demote_to_last delete].each do |edit|
      expect { root.public_send(edit) }.to raise_error(ArgumentError, /root/)
    end
  end

  it 'keeps held nodes, and their positions, across an edit' do
    c3 = e4[3].next
    nf3 = e4.next.next
    position = c3.position
    c3.parent.promote_to_main
    expect(c3).to have_attributes(main_line?: true, index: 2, position: be(position))
    expect(nf3).to have_attributes(main_line?: false, index: 1, path: %w[e4 e5 Nf3])
  end

  it 'detaches a deleted node and all below it' do
    gone = [e4[3], e4[3].next]
    gone.first.delete
    gone.product(%i[move position parent children each_node main_line clock delete promote ply]) do |node, method|
      expect { node.public_send(method) }.to raise_error(PGN::DetachedNodeError)
    end
    expect(gone.last.inspect).to eq('#<PGN::Node c3 (detached)>')
  end

  it 'lets a walk prune the tree' do
    seen = root.each_node.map { |node| node.notation.tap { |move| node.delete if %w[e5 c5].include?(move) } }
    expect([seen, movetext(game)]).to eq([%w[e4 e5 Nf6 d5 c5], '1. e4 Nf6 (1... d5)'])
  end

  it 'loses no starting comment to a promotion' do
    game = game_from('1. e4 { first } e5 ({ Or } 1... c5 $1 { sharp })')
    c5 = game.root.next[1].promote_to_main
    expect(c5).to have_attributes(starting_comment: 'Or', comment: 'sharp', nags: [1])
    expect(PGN.parse(game.to_pgn).first.moves.map(&:comment)).to eq(['first Or', 'sharp'])
    c5.demote
    expect(PGN.parse(game.to_pgn).first.root.next[1].starting_comment).to eq('Or')
  end

  it 'flattens what was nested directly among very many variations', :untyped do
    nodes = Array.new(300) { root.add_variation('d4') }
    nodes[150].move.variations << [PGN::MoveText.new('c4')]
    nodes[151].promote
    expect(root.children[151, 3].map(&:move)).to match([be(nodes[150].move), be(nodes[151].move), eq('c4')])
  end
end
