# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Position, '.build' do
  def build(pieces, **options)
    PGN::Position.build(**options) do |builder|
      pieces.split.each { |piece| builder.place(piece[1..], piece[0]) }
      yield builder if block_given?
    end
  end

  it 'gives the castling rights of the kings and rooks at home' do
    expect(build('Ke1 Rh1 Ra2 ke8 ra8').fen).to eq('r3k3/8/8/8/8/8/R7/4K2R w Kq - 0 1')
    expect(build('Kb1 Rd1 ke8', chess960: true).uci('O-O')).to eq('b1d1')
  end

  it 'takes every field' do
    position = build('Ke1 Rh1 ke8 Pe4 Qd4') do |builder|
      builder.remove('d4')
      builder.player = :black
      builder.castling = []
      builder.en_passant = 'e3'
      builder.fullmove = 30
    end
    expect(position).to have_attributes(fen: '4k3/8/8/8/4P3/8/8/4K2R b - e3 0 30', valid?: true, problems: [])
  end

  it 'names every fault' do
    position = build('Ka1 Kc1 Pb8 ke8 Re2') do |builder|
      builder.castling = 'K'
      builder.en_passant = 'a6'
    end
    expect(position.problems)
      .to eq(%i[too_many_white_kings pawn_on_back_rank opponent_in_check stale_castling stale_en_passant])
    expect(build('ka8 kh8')).to have_attributes(valid?: false, problems: %i[no_white_king too_many_black_kings])
  end

  it 'refuses a bad square or piece' do
    %w[Ke9 Xe1].each { |piece| expect { build(piece) }.to raise_error(PGN::InvalidArgumentError) }
  end
end
