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
end
