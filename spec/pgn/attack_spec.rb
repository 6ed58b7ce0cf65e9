# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Attack do
  let(:board) { PGN::FEN.new('3r4/8/8/3p4/8/2n5/8/3K4').board }

  it 'finds a king, if there is one' do
    expect(['w', :white, 'b'].map { |color| described_class.king_idx(board, color) }).to eq([3, 3, nil])
  end

  it 'finds attackers on a board that is no position' do
    expect(described_class.attackers(board, 0x34, 'b')).to eq(%w[c3 d5])
    expect(described_class.attackers(board, 3, 'b')).to eq(%w[c3])
    expect(%w[b w].map { |color| described_class.attacked?(board, 0x34, color) }).to eq([true, false])
  end

  it 'refuses an index off the board' do
    expect { described_class.attacked?(board, 8, 'w') }.to raise_error(PGN::InvalidArgumentError, /0x88/)
  end
end
