# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Bitboard do
  def squares(table, *arguments) = described_class.squares(described_class.public_send(table, *arguments)).join(' ')

  it 'puts a1 at bit 0' do
    expect(described_class.from_squares(%w[a1 b1 h8])).to eq((1 << 63) + 3)
    expect(described_class.from_squares('a2', 'a2')).to eq(256)
    expect(described_class.squares((1 << 63) + 256 + 2)).to eq(%w[a2 b1 h8])
  end

  it 'keeps pawn attacks on the board' do
    expect([['a2', :white], ['h2', :white], %w[e7 b], ['e8', :white]].map { |pawn| squares(:pawn_attacks, *pawn) })
      .to eq(['b3', 'g3', 'd6 f6', ''])
  end

  it 'pushes a pawn twice only from its first square, and never through a piece' do
    expect([['e2', :white], ['e3', :white], ['e7', :black], ['e2', :black]].map { |pawn| squares(:pawn_pushes, *pawn) })
      .to eq(['e3 e4', 'e4', 'e5 e6', 'e1'])
    expect([squares(:pawn_pushes, 'e8', :white), squares(:pawn_pushes, 'e1', :black)]).to eq(['', ''])
    expect(%w[e3 e4].map { |piece| squares(:pawn_pushes, 'e2', :white, described_class.from_squares(piece)) })
      .to eq(['', 'e3'])
  end

  it 'has the leaps of the knight and the steps of the king' do
    expect([squares(:knight_attacks, 'h1'), squares(:king_attacks, 'a8')]).to eq(['f2 g3', 'a7 b7 b8'])
  end

  it 'stops a slider on the first occupied square' do
    occupied = described_class.from_squares(%w[a3 c1 c3 a5])
    expect(%i[rook_attacks bishop_attacks queen_attacks].map { |table| squares(table, 'a1', occupied) })
      .to eq(['a2 a3 b1 c1', 'b2 c3', 'a2 a3 b1 b2 c1 c3'])
  end

  it 'has a ray between any two squares in line, and no others' do
    grid = [*0..7].product([*0..7])
    name = ->(file, rank) { "#{'abcdefgh'[file]}#{rank + 1}" }
    wrong = grid.product(grid).reject do |(file, rank), (to_file, to_rank)|
      across = to_file - file
      up = to_rank - rank
      steps = (across * up).zero? || across.abs == up.abs ? [across.abs, up.abs].max : 0
      line = (1..steps).map { |step| name.call(file + (step * (across <=> 0)), rank + (step * (up <=> 0))) }
      squares(:ray, name.call(file, rank), name.call(to_file, to_rank)) == line.sort.join(' ')
    end
    expect(wrong).to eq([])
    expect([squares(:between, 'h8', 'e5'), squares(:between, 'a1', 'b3')]).to eq(['f6 g7', ''])
  end

  it 'refuses what is not 64 bits', :untyped do
    [-1, 2**64, 1.0, nil].each do |bits|
      expect { described_class.squares(bits) }.to raise_error(PGN::InvalidArgumentError, /bitboard/)
    end
  end
end
