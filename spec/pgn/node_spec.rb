# frozen_string_literal: true

RSpec.describe PGN::Node do
  include Trees

  let(:game) { game_from('1. e4 e5 (1... Nf6 (1... d5 2. exd5)) (1... c5 2. Nf3 (2. c3)) 2. Nf3 $1 { best } Nc6') }
  let(:root) { game.root }
  let(:e4) { root.next }

  it 'starts at a root with no move' do
    expect(root).to have_attributes(root?: true, move: nil, parent: nil, index: -1, notation: nil, annotation: nil,
                                    comment: nil, ply: 0, path: [], uci: nil, main_line?: true, game:)
    expect(root.line).to be(game.moves)
    expect(root.position).to eq(PGN::Position.start)
  end

  it 'lists the variations of a variation as siblings, depth first' do
    expect(e4.children.map(&:notation)).to eq(%w[e5 Nf6 d5 c5])
    expect(e4.variations.map(&:notation)).to eq(%w[Nf6 d5 c5])
    expect(e4.children.map(&:parent)).to all(be(e4))
    expect([0, 2, 4, -1, -4, -5, 10**30].map do |index|
             e4[index]&.notation
           end).to eq(['e5', 'd5', nil, 'c5', 'e5', nil, nil])
  end

  it 'says where a move stands' do
    c3 = node_at(game, 'e4 c5 c3')
    expect(c3).to have_attributes(root?: false, index: 0, ply: 3, path: %w[e4 c5 c3], uci: 'c2c3', main_line?: false,
                                  next: nil, previous: e4[3], inspect: '#<PGN::Node c3 at ply 3>')
    expect(c3.line).to be(game.moves[1].variations[1][1].variations[0])
    expect(node_at(game,
                   'e4 e5 Nf3')).to have_attributes(index: 2, annotation: ['$1'], comment: 'best', main_line?: true)
  end

  it 'finds a child by any spelling' do
    expect(%w[Nf6 g8f6 Ng8-f6 Ngf6 Nf6+ Nf6!?].map { |move| e4.child(move) }).to all(be(e4[1]))
    expect(['a6', 'Ke2', '', "\xFF"].map { |move| e4.child(move) }).to all(be_nil)
  end

  it 'finds an illegal child, and its children, by their spelling' do
    expect(node_at(game_from('1. e4 O-O 2. d4+'), 'e4 0-0 d4').path).to eq(%w[e4 O-O d4+])
  end

  it 'walks the main line and the whole tree, without the receiver' do
    expect(root.main_line.map(&:position)).to eq(game.positions[1..])
    expect(e4[3].main_line.map(&:notation)).to eq(%w[Nf3])
    expect(e4.each_node.map(&:notation)).to eq(%w[e5 Nf3 Nc6 Nf6 d5 exd5 c5 Nf3 c3])
    expect([root.main_line, root.each_node]).to all(be_an(Enumerator))
  end

  it 'replays a position once, from the FEN tag' do
    node = PGN.parse('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 7"] 7... Kd7 (7... Kf7 8. e3) *').first.root[1].next
    expect(node.position.fen).to eq('8/5k2/8/8/8/4P3/8/4K3 b - - 0 8')
    expect(node.position).to be(node.position.itself)
  end

  it 'raises only at or after an illegal move' do
    nodes = game_from('1. e4 e5 2. Ke3 Nc6').root.main_line.to_a
    expect { nodes[3].position }.to raise_error(PGN::IllegalMoveError, /illegal move.*Ke3/)
    expect(nodes[1].position.fen).to start_with('rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w')
  end

  it 'leaves the bytes of a game that was only navigated' do
    before = game.to_pgn
    root.each_node { |node| [node.position, node.children, node.path, node.child('a3'), node.clock, node.nags] }
    root.play(%w[e4 d5 exd5])
    [game.lines, game.transpositions, game.to_h, PGN.merge([game, game])].each { |result| expect(result).not_to be_nil }
    expect(game.to_pgn).to eq(before)
  end

  it 'gives a copy of a game nodes of its own' do
    root
    [game.dup, Marshal.load(Marshal.dump(game))].each { |copy| expect(copy.root.game).to be(copy) }
  end

  context 'when the arrays are edited directly' do
    let!(:c3) { node_at(game, 'e4 c5 c3').tap(&:position) }
    let!(:nc6) { node_at(game, 'e4 e5 Nf3 Nc6').tap(&:position) }

    def after(moves) = moves.split.inject(PGN::Position.start, :move)

    it 'notices a new notation above' do
      game.moves[0].notation = 'e3'
      expect([c3.position, nc6.position]).to eq([after('e3 c5 c3'), after('e3 e5 Nf3 Nc6')])
    end

    it 'notices a notation edited in place' do
      game.moves[0].notation = notation = +'e4'
      c3.position
      notation.replace('a3')
      expect(c3.position).to eq(after('a3 c5 c3'))
    end

    it 'notices a replaced move above' do
      game.moves[0] = PGN::MoveText.new('d4')
      expect([c3.position, nc6.position]).to eq([after('d4 c5 c3'), after('d4 e5 Nf3 Nc6')])
      expect(c3.parent.parent.move).to be(game.moves[0])
    end

    it 'notices any change in a long line', :untyped do
      game = PGN::Game.new(shuffling(2000))
      last = game.root.main_line.to_a.last.tap(&:position)
      game.moves[100, 4] = %w[a3 a6 h3 h6].map { |move| PGN::MoveText.new(move) }
      expect(last.position).to eq(after('a3 a6 h3 h6'))
      game.moves[100].notation = 'a4'
      expect(last.position).to eq(after('a4 a6 h3 h6'))
    end

    it 'notices a new starting position' do
      game.tags = { 'FEN' => 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1' }
      expect([root, c3].map { |node| node.position.board.at('d1') }).to eq([nil, nil])
    end

    it 'keeps the position objects that still hold' do
      position = c3.position
      game.moves.last.notation = 'd6'
      game.push('d4')
      expect(c3.position).to be(position)
    end

    it 'follows a move to its new index, or its new line' do
      game.moves.unshift(PGN::MoveText.new('a3'), PGN::MoveText.new('a6'))
      expect(c3).to have_attributes(ply: 5, position: after('a3 a6 e4 c5 c3'))
      game.moves = [game.moves[3].variations[1][1].variations[0][0]]
      expect(c3).to have_attributes(parent: root, main_line?: true, position: after('c3'))
    end

    it 'raises for a move that has left the game, until it is back' do
      lines = game.moves[1].variations
      game.moves[1].variations = []
      expect { c3.comment }.to raise_error(PGN::DetachedNodeError, /c3/)
      game.moves[1].variations = lines.reverse
      expect(e4[1][1]).to be(c3)
      game.pop
      expect { nc6.position }.to raise_error(PGN::DetachedNodeError)
    end

    it 'walks past a variation that the block takes out of its array' do
      game = game_from('1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) 2... d6) 2. f4 (2. d4)')
      seen = game.root.each_node.map do |node|
        node.notation.tap { game.moves[1].variations.clear if node.notation == 'Nf3' }
      end
      expect(seen).to eq(%w[e4 e5 f4 d4 c5 Nf3])
    end

    it 'takes strings among the moves, and passes over empty variations', :untyped do
      game.moves[0].variations << [] << %w[d4 d5]
      expect(root.children.map(&:notation)).to eq(%w[e4 d4])
      expect(root[1].next.position).to eq(after('d4 d5'))
    end

    it 'gives a node to each place of a move object that is used twice' do
      game = PGN::Game.new(shuffling(4).map { |move| PGN::MoveText.new(move) } * 2)
      expect(game.root.main_line.to_a.map { |node| node.position.fen }).to eq(game.fen_list.drop(1))
    end

    it 'refuses a variation that holds itself' do
      c3.move.variations << game.moves[1].variations[1]
      [-> { root.each_node.count }, -> { game.to_h }, -> { game.lines }].each do |walk|
        expect(&walk).to raise_error(ArgumentError, /holds itself/)
      end
    end
  end

  # A quadratic or recursive version of any of these would take minutes, or overflow the stack.
  context 'with a huge game', :untyped do
    it 'plays and walks 20,000 plies' do
      game = PGN::Game.new([])
      last = shuffling(20_000).inject(game.root) { |node, move| node.play(move) }
      expect([last.ply, last.path.size, game.moves.size]).to all(eq(20_000))
      expect(game.root.main_line.count { |node| node.position == game.root.position }).to eq(5000)
    end

    it 'follows 20,000 plies as they are taken back, and another move in their place' do
      game = PGN::Game.new(shuffling(20_000))
      nodes = game.root.main_line.to_a
      expect(nodes.drop(1000).reverse.count { |node| (node.position == game.root.position).tap { game.pop } })
        .to eq(4750)
      game.push('e4').push('e5')
      expect(nodes[999].next.next.position.fen).to eq(game.fen_list.last)
    end

    it 'adds, lists and deletes 10,000 variations on one move' do
      nodes = Array.new(10_000) { root.add_variation('d4') }
      expect(root.variations).to eq(nodes)
      [e4, *nodes].each(&:delete)
      expect(game.moves).to be_empty
    end

    it 'reaches the bottom of 12,000 nested variations' do
      game = nested_game(12_000)
      last = game.root.each_node.to_a.last
      expect(last).to have_attributes(ply: 12_002, uci: 'a7a6')
      expect(game.root.next.delete.children).to be_empty
    end
  end
end
