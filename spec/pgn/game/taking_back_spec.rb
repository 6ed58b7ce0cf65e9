# frozen_string_literal: true

RSpec.describe PGN::Game, 'taking moves back' do
  let(:text) { %([Result "*"]\n\n1. e4 $1 { Best. } (1. d4 d5) 1... e5 2. Ngf3 { Loose. } ({ Or } 2. f4) *\n) }
  let(:game) { parse_one(text) }

  it 'puts them back as they were, with their spelling and their nodes' do
    node = game.root.next.next
    Array.new(3) { game.pop }.reverse_each { game.push(_1) }
    expect([game.to_pgn, node.uci]).to eq([text, 'e7e5'])
  end

  it "copies another game's moves with their notes" do
    copy = game.moves.inject(described_class.new, :push)
    expect(copy.to_pgn).to eq(text.sub('Ngf3', 'Nf3'))
    copy.root.each_node { _1.comment = 'x' }
    expect(game.to_pgn).to eq(text)
  end

  it 'still checks that the move is legal' do
    knight = game.pop
    knight.notation = 'Nf6'
    expect { game.push(knight) }.to raise_error(PGN::IllegalMoveError)
  end

  it 'leaves behind the variations that the new position does not allow' do
    game = parse_one('1. e4 e5 2. Nf3 (2. f4 exf4) (2. d4 Nf6 (2... exd4) (2... c6)) *')
    knight = game.pop
    game.pop
    expect(game.push('d5').push(knight).to_pgn).to end_with("1. e4 d5 2. Nf3 (2. d4 Nf6 (2... c6)) *\n")
  end

  it 'notices that an earlier move was changed in place' do
    game = parse_one('1. e4 e5 2. Nf3 (2. f4 exf4) *')
    knight = game.pop
    game.moves.last.notation = 'd5'
    expect(game.push(knight).to_pgn).to end_with("1. e4 d5 2. Nf3 *\n")
  end

  it 'stores the SAN of a move that was respelled' do
    game.pop
    expect(game.push(game.pop.tap { _1.notation = 'c7c5' }).moves).to eq(%w[e4 c5])
  end
end
