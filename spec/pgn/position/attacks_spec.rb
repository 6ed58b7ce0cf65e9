# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Position, 'attacks' do
  include Positions

  def bits(names) = PGN::Bitboard.from_squares(names.split)

  let(:start) { described_class.start }

  it "names a square's attackers, the opponent's unless told" do
    expect([start.attackers('f6'), start.attackers('f3')]).to eq([%w[e7 g7 g8], []])
    expect([:white, 'w'].map { |color| start.attackers('f3', color) }).to all(eq(%w[e2 g1 g2]))
    expect([start.attacked?('f3', :white), start.attacked?('f3', 'b')]).to eq([true, false])
  end

  it 'names what a piece attacks, up to and including each blocker' do
    expect([start.attacks('a1'), start.attacks('e4')]).to eq([%w[a2 b1], []])
  end

  it 'attacks nothing with a pawn on the last rank of a diagram' do
    position = diagram('4P3/8/8/8/8/8/8/K2k4 w - -')
    expect([position.attacks('e8'), position.attackers('d1', :white)]).to eq([[], []])
    expect(position.problems).to eq([:pawn_on_back_rank])
  end

  it 'allows every square with no check' do
    expect(start).to have_attributes(in_check?: false, checkers: [], push_mask: (2**64) - 1, capture_mask: (2**64) - 1)
  end

  it 'answers one check by a block, a capture or a step' do
    expect(at('7k/8/8/8/R3r3/8/8/4KB2 w - -')).to have_attributes(
      in_check?: true, checkers: %w[e4], push_mask: bits('e2 e3'), capture_mask: bits('e4'),
      legal_moves: %w[a4e4 e1d1 e1d2 e1f2 f1e2]
    )
  end

  it 'cannot block a knight' do
    expect(at('7k/8/8/8/8/5n2/8/4K3 w - -')).to have_attributes(push_mask: 0, capture_mask: bits('f3'))
  end

  it 'answers two checks only with the king' do
    expect(at('7k/8/8/8/R3r3/5n2/8/4KB2 w - -'))
      .to have_attributes(checkers: %w[e4 f3], push_mask: 0, capture_mask: 0, legal_moves: %w[e1d1 e1f2])
  end

  it 'finds pins, and their rays from the king to the pinner' do
    position = at('4k3/3n4/8/1B6/1b2r3/4P3/3NP3/4K3 w - -')
    expect([position.pinned(:white), position.pinned('b'), position.pinned]).to eq([%w[d2], %w[d7], %w[d2]])
    expect(%w[d2 d7 e2 h5].map { |square| position.pin_ray(square) }).to eq([%w[b4 c3 d2], %w[b5 c6 d7], [], []])
  end

  it 'gives bitboards by piece and by player' do
    expect(['P', 'b', :white, 'w', :black].map { |which| start.bitboard(which) })
      .to eq([0xFF00, 0x24 << 56, 0xFFFF, 0xFFFF, 0xFFFF << 48])
    expect(start.bitboard).to eq(0xFFFF_0000_0000_FFFF)
    expect { start.bitboard('x') }.to raise_error(PGN::InvalidArgumentError, /FEN letter/)
  end

  it "counts White's lead in material" do
    expect([start, play('e4 d5 exd5'), at('qrbnk3/8/8/8/8/8/8/7K w - -')].map(&:material)).to eq([0, 1, -20])
  end

  it 'refuses a bad square or color' do
    expect { start.attacks('i1') }.to raise_error(PGN::InvalidArgumentError, /square/)
    expect { start.pinned('red') }.to raise_error(PGN::InvalidArgumentError, /color/)
  end
end
