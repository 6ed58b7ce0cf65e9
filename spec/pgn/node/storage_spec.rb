# frozen_string_literal: true

require 'yaml'

RSpec.describe PGN::Node, 'stored' do
  let(:game) { parse_one('[White "Tal"] 1. e4 e5 (1... Nf6 (1... d5 2. exd5 { Takes. })) (1... e5 2. f4) 2. Nf3 *') }

  { Marshal: -> { Marshal.load(Marshal.dump(_1)) }, YAML: -> { YAML.unsafe_load(YAML.dump(_1)) } }.each do |way, copier|
    it "comes back through #{way}, with its game" do
      nodes = [game.root, *game.root.each_node]
      *copies, copy = copier.call([*nodes, game])
      expect(copies).to eq([copy.root, *copy.root.each_node])
      expect(copies.map { [_1.path, _1.comment, _1.position] }).to eq(nodes.map { [_1.path, _1.comment, _1.position] })
      expect(copier.call(nodes.last).game.to_pgn).to eq(game.to_pgn)
    end

    it "goes through #{way} from the end of a long game" do
      expect(copier.call(PGN::Game.new.root.play(%w[Nf3 Nf6 Ng1 Ng8] * 500)).ply).to eq(2000)
    end
  end

  it 'refuses a route that leaves the game' do
    expect { YAML.unsafe_load(game.root.next.to_yaml.sub(/- 0\n\z/, "- 7\n")) }.to raise_error(ArgumentError, /child 7/)
  end

  it 'raises on a change to a list that could not reach the move' do
    node = parse_one('1. e4 { Hm. [%cal Ge2e4] } *').root.next
    [-> { node.nags << 1 }, -> { node.arrows << 'e2e4' }, -> { node.highlights << 'e4' }, -> { node.text << '!' }]
      .each { expect(&_1).to raise_error(FrozenError) }
    node.nags += [1]
    expect(node.nags).to eq([1])
  end
end
