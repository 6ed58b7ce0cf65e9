# frozen_string_literal: true

require 'yaml'

RSpec.describe PGN::Game, 'when frozen' do
  let(:text) { %([White "Tal"]\n\n1. e4 $1 { Best. [%clk 0:01:00] } 1... e5 (1... c5 2. Nf3) (1... e6) 2. Nf3 *\n) }

  edits = [
    -> { _1.push('Nc6') }, -> { _1.pop }, -> { _1.moves = [] }, -> { _1.tags = {} }, -> { _1.result = '1-0' },
    -> { _1.comment = 'x' }, -> { _1.finish('1-0') }, -> { _1.reopen }, -> { _1.moves.clear },
    -> { _1.tags['A'] = '1' }, -> { _1.tags['White'] << 'x' }, -> { _1.moves[0].comment << 'x' },
    -> { _1.moves[1].variations[0][1].notation = 'c3' }, -> { _1.moves[0].variations << [] },
    -> { _1.root.play('d4') }, -> { _1.root.add_variation('d4') }, -> { _1.root.add_main_variation('d4') },
    -> { _1.root.next.text = 'x' }, -> { _1.root.next.clock = 1 }, -> { _1.root.next.annotation << '!' },
    *%i[promote demote promote_to_main demote_to_last delete].map { |edit| ->(game) { game.root.next[1].send(edit) } }
  ]

  { freeze: :freeze.to_proc, clone: -> { _1.clone(freeze: true) }, 'a second clone': -> { _1.freeze.clone },
    make_shareable: -> { Ractor.make_shareable(_1) } }.each do |way, freezer|
    it "refuses every edit after #{way}", :untyped do
      game = freezer.call(parse_one(text))
      edits.each { |edit| expect { edit.call(game) }.to raise_error(FrozenError) }
      expect(game.to_pgn).to eq(text)
      expect(game.dup.push('Nc6').finish('1-0').root.next.tap { _1.text = 'x' }.text).to eq('x')
    end

    it "answers as before after #{way}", :untyped do
      questions = %i[status positions fen_list uci_moves to_h to_html inspect over? winner claimable_draws repetitions
                     outcome location transpositions to_yaml]
      used = parse_one(text).tap { |game| game.root.each_node(&:position) }
      [parse_one(text), used].map(&freezer).each do |game|
        (questions - [:to_yaml]).each { expect(game.send(_1)).to eq(parse_one(text).send(_1)) }
        expect(YAML.unsafe_load(game.to_yaml).to_pgn).to eq(text)
        expect(game.nodes_at(game.current_position)).to eq([game.root.play(%w[e4 e5 Nf3])])
      end
    end
  end

  it 'answers through a node that was frozen with it', :untyped do
    node = Ractor.make_shareable(parse_one(text).root.play(%w[e4 c5]))
    expect(node).to have_attributes(uci: 'c7c5', path: %w[e4 c5], inspect: '#<PGN::Node c5 at ply 2>',
                                    parent: have_attributes(clock: 60), next: have_attributes(notation: 'Nf3'))
    expect(node.next.parent).to eq(node)
    expect { node.delete }.to raise_error(FrozenError)
  end

  it 'does not freeze the game that it was made from' do
    game = parse_one(text)
    described_class.new(game.moves, game.tags).freeze
    expect([game.tags, game.tags['White'], *game.moves].map(&:frozen?)).to all(be(false))
  end

  it 'does not freeze a game that was made from it, before or after' do
    game = parse_one(text)
    before = described_class.new(game.moves.first(2), game.tags)
    game.freeze
    [before, described_class.new(game.moves, game.tags), game.dup].each do |other|
      [other.tags['White'], other.moves[0].annotation[0]].each { _1 << '0' }
      other.tags['Black'] = 'b'
      other.root.next[1].text = 'x'
      expect(other.to_pgn).to include('Tal0', '[Black "b"]', '$10', 'c5 { x }')
    end
    expect(game.to_pgn).to eq(text)
  end

  it 'has a like in a frozen position, whose board and rights are frozen too' do
    [:freeze.to_proc, -> { _1.clone(freeze: true) }, -> { _1.freeze.clone }].each do |freezer|
      board = PGN::Board.start
      position = freezer.call(PGN::Position.new(board, :white))
      board.update('e2', nil)
      [-> { position.castling.clear }, -> { position.board.update('e2', nil) }, -> { position.halfmove = 1 }]
        .each { expect(&_1).to raise_error(FrozenError) }
      expect([position.fen, position.dup.castling.clear]).to eq([PGN::FEN::INITIAL, []])
    end
  end
end
