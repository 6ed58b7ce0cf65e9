# frozen_string_literal: true

RSpec.describe PGN::Game, 'positions after an edit' do
  include Trees

  def placement(position) = position.fen.split.first

  def placements(game, node)
    [game.current_position, game.positions.last, game.each_position.to_a.last, node.position,
     PGN::Position.from_fen(game.fen_list.last)].map { placement(_1) }
  end

  [4, 700].each do |plies|
    context "with #{plies} plies before 1. e4 e5", *(:untyped if plies > 4) do
      let(:game) { game_from("#{shuffling(plies).join(' ')} e4 e5") }
      let!(:last) { game.root.main_line.to_a.last.tap(&:position) }

      {
        'a notation changed in place' => -> { game.moves[-2].notation.replace('d4') },
        'one byte of a notation' => -> { game.moves[-2].to_s.setbyte(0, 'd'.ord) },
        'a new notation' => -> { game.moves[-2].notation = 'd4' },
        'a replaced move' => -> { game.moves[-2] = PGN::MoveText.new('d4') },
        'a new array' => -> { game.moves = [*shuffling(plies), 'd4', last.move] },
        "a node's notation" => -> { last.parent.notation.replace('d4') },
        "a node's path" => -> { last.path[-2].replace('d4') },
        "a node's move" => -> { last.parent.move.notation = 'd4' },
        "a node's line" => -> { last.line[-2] = PGN::MoveText.new('d4') }
      }.each do |name, edit|
        it "follow #{name}" do
          instance_exec(&edit)
          expect(placements(game, last)).to all(eq('rnbqkbnr/pppp1ppp/8/4p3/3P4/8/PPP1PPPP/RNBQKBNR'))
          expect(game.push('dxe5').moves.last).to eq('dxe5')
        end
      end

      it 'follow a string that was taken long before it changes' do
        notation = last.parent.notation
        game.push('a3').pop
        placements(game, last)
        notation.replace('d4')
        expect(placements(game, last)).to all(eq('rnbqkbnr/pppp1ppp/8/4p3/3P4/8/PPP1PPPP/RNBQKBNR'))
      end

      it 'follow a FEN tag that is set, changed in place and removed' do
        game.tags['FEN'] = +'1n2k1n1/4p3/8/8/8/8/4P3/4K1N1 w - - 0 1'
        expect(placements(game, last)).to all(eq('1n2k1n1/8/8/4p3/4P3/8/8/4K1N1'))
        game.tags['FEN'][1] = 'b'
        expect(placements(game, last)).to all(eq('1b2k1n1/8/8/4p3/4P3/8/8/4K1N1'))
        game.tags = nil
        expect(placements(game, last)).to all(eq('rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR'))
      end
    end
  end

  {
    'board.update' => ->(position) { position.board.update('a1', nil) },
    'squares' => ->(position) { position.board.squares[4][0] = nil },
    'a piece that is none' => ->(position) { position.board.squares[0][0] = 7 },
    'castling' => ->(position) { position.castling.clear },
    'player=' => ->(position) { position.player = position.next_player },
    'halfmove=' => ->(position) { position.halfmove = 150 }
  }.each do |name, edit|
    it "ignore an edit by #{name} to a position that was handed out", :untyped do
      game = game_from('1. e4 e5 (1... c5)')
      fens = game.fen_list
      sicilian = game.root.next[1]
      [*game.positions, sicilian.position].each(&edit)
      expect([game.starting_position, game.root.next.position, game.current_position].map(&:fen)).to eq(fens)
      expect(sicilian.position.fen).to eq('rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 2')
      expect(game).to have_attributes(status: :ongoing, outcome: nil, winner: nil, threefold?: false)
    end
  end

  it 'leave the edit to whoever made it' do
    game = game_from('1. e4')
    odds = game.current_position.tap { _1.board.update('a1', nil) }
    expect([game.current_position, odds].map { _1.board.at('a1') }).to eq(['R', nil])
  end

  it 'are the same objects for a game and its nodes, while they are only read' do
    game = game_from('1. e4 e5 (1... c5 2. Nf3)')
    positions = game.positions.each(&:board)
    expect([game.root, *game.root.main_line].map(&:position)).to match(positions.map { be(_1) })
    nf3 = game.root.next[1].next
    position = nf3.position
    nf3.parent.promote_to_main
    expect([nf3.position, game.current_position]).to all(be(position))
  end

  it 'follow the moves that a game was made from, but not the strings' do
    given = [+'e4', PGN::MoveText.new('e5')]
    games = [given, given.first(1)].map { described_class.new(_1).tap(&:positions) }
    given.first.replace('d4')
    given.last.notation = 'c5'
    expect(games.map { placement(_1.current_position) })
      .to eq(%w[rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR])
  end

  it 'follow a new main line of strings, which detaches the nodes' do
    game = game_from('1. e4 (1. c4 c5)')
    c5 = game.root[1].next.tap(&:position)
    game.positions
    game.moves = %w[d4]
    expect(placement(game.current_position)).to eq('rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR')
    expect { c5.position }.to raise_error(PGN::DetachedNodeError)
  end

  it 'follow a move that is taken back with its variations' do
    game = game_from('1. e4 (1. c4 c5)')
    c5 = game.root[1].next.tap(&:position)
    game.positions
    game.pop
    expect(placement(game.push('d4').current_position)).to eq('rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR')
    expect { c5.position }.to raise_error(PGN::DetachedNodeError)
  end

  it 'are there in a game that is frozen in depth, and in its clone' do
    game = Ractor.make_shareable(game_from('1. e4 (1. d4)').tap(&:positions))
    expect([game, game.clone].map { placements(_1, _1.root.next) }.flatten)
      .to all(eq('rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR'))
  end
end
