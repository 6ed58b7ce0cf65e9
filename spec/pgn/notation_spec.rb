# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Notation do
  let(:fen) { '1r4k1/P7/8/8/8/8/8/4K2R w K - 0 1' }

  it 'writes SAN for a move given by its squares' do
    expect(described_class.san(PGN::Position.start, 'g1', 'f3')).to eq('Nf3')
    expect(described_class.san_from_fen(fen, 'e1', 'g1')).to eq('O-O')
    expect(%w[q N].map { |piece| described_class.san_from_fen(fen, 'a7', 'b8', piece) }).to eq(%w[axb8=Q+ axb8=N])
  end

  it 'refuses an illegal move or a bad square' do
    expect { described_class.san_from_fen(fen, 'e4', 'e5') }.to raise_error(PGN::IllegalMoveError, /no piece on e4/)
    expect { described_class.san_from_fen(fen, '', 'h2') }.to raise_error(PGN::InvalidArgumentError, /square/)
  end
end
