# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Board do
  include Positions

  let(:board) { described_class.start }

  it 'holds squares by file and rank' do
    expect(board.squares).to eq(described_class::START)
    expect(board.squares[3]).to eq(['Q', 'P', nil, nil, nil, nil, 'p', 'q'])
    expect([board.at('e8'), board.at(1, 0), board.at('e4'), board.at(-1, 0),
            board.at(0, 8)]).to eq(['k', 'N', nil, nil, nil])
  end

  it 'converts between names, coordinates and 0x88 indices' do
    expect([board.coordinates_for('e4'), board.position_for([4, 3])]).to eq([[4, 3], 'e4'])
    expect([board.index_of('e4'), board.index_for(4, 3), board.square_name(0x34)]).to eq([0x34, 0x34, 'e4'])
    expect([0, 0x77, 8, 128, -1, 256].map { |index| board.on_board?(index) }).to eq([true, true] + ([false] * 4))
    expect([board.at_index(0x74), board.at_index(8)]).to eq(['k', nil])
  end

  it 'returns itself from each update' do
    same = board.update('e2', nil).change!('e4' => 'P', 'a8' => nil).update_index(0, nil).apply!(0x20 => 'R')
    expect(same).to be(board)
    expect(board.fen_board_string).to eq('1nbqkbnr/pppppppp/8/8/4P3/R7/PPPP1PPP/1NBQKBNR')
    expect(board).not_to eq(described_class.start)
  end

  it 'changes nothing when one change is wrong' do
    expect { board.change!('e2' => nil, 'e4' => 'X') }.to raise_error(PGN::InvalidArgumentError, /"X" is not a piece/)
    expect { board.apply!(0 => nil, 8 => 'P') }.to raise_error(PGN::InvalidArgumentError, /0x88/)
    expect(board).to eq(described_class.start)
  end

  it 'refuses squares that are not eight by eight', :untyped do
    [nil, [], [[nil] * 8] * 7, [[5] * 8] * 8].each do |squares|
      expect { described_class.new(squares) }.to raise_error(PGN::Error)
    end
  end

  it 'is copied whole, and apart' do
    board.update('e4', 'q')
    [board.dup, Marshal.load(Marshal.dump(board)), yaml_copy(board)].each do |copy|
      expect([copy, board].uniq).to eq([board])
      expect { copy.update('a1', nil) }.not_to change(board, :fen_board_string)
    end
  end

  it 'shows figurines with White at the bottom' do
    rows = board.inspect.lines(chomp: true)
    expect(rows.values_at(0, 3, 6, 8)).to eq(['♜ ♞ ♝ ♛ ♚ ♝ ♞ ♜', '_ _ _ _ _ _ _ _', '♙ ♙ ♙ ♙ ♙ ♙ ♙ ♙', nil])
  end

  it 'has 0x88 tables for the knight and the king' do
    expect(described_class::KNIGHT_ATTACKS.values_at(0, 8)).to eq([[0x12, 0x21], nil])
    expect(described_class::KING_ATTACKS.values_at(0x77, 127)).to eq([[0x66, 0x67, 0x76], nil])
    expect([described_class::KNIGHT_ATTACKS.size, described_class::KING_ATTACKS.size]).to eq([128, 128])
  end
end
