# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Bitboard::Engine do
  let(:engine) { described_class.new(Positions::KIWIPETE) }

  it 'counts and lists moves' do
    expect(engine.perft(3)).to eq(97_862)
    expect(engine.legal_moves).to have_attributes(size: 48, first: 'a1b1').and include('e1g1', 'e1c1')
    expect(%w[e1g1 e1e2 O-O].map { |move| engine.legal?(move) }).to eq([true, false, false])
  end

  it 'refuses a bad FEN' do
    ['nonsense', '8/8/8/8/8/8/8/8 w - - 0 1'].each do |fen|
      expect { described_class.new(fen) }.to raise_error(ArgumentError, /invalid position/)
    end
  end
end
