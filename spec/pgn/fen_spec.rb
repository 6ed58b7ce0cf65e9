# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::FEN do
  include Positions

  let(:text) { 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b Kq e3 4 12' }

  it 'holds each field as a string' do
    expect(described_class.new(text)).to have_attributes(
      board_string: text.split.first, active: 'b', castling: 'Kq', en_passant: 'e3', halfmove: '4', fullmove: '12',
      to_s: text, inspect: text, to_epd: text.delete_suffix(' 4 12'), board: play('e4').board
    )
  end

  it 'goes to a position and back' do
    position = described_class.new(text).to_position
    expect(position).to have_attributes(player: :black, castling: %w[K q], en_passant: 'e3', halfmove: 4, fullmove: 12)
    expect(position.to_fen).to eq(described_class.new(text))
    expect(described_class.new('4k3/8/8/8/8/8/8/4K3 b').to_position.fen).to eq('4k3/8/8/8/8/8/8/4K3 b - - 0 1')
  end

  it 'is built from attributes, with a dash for what is empty' do
    fen = described_class.from_attributes(board: PGN::Board.start, active: 'w', castling: '', en_passant: nil,
                                          halfmove: '0', fullmove: '1')
    expect(fen.to_s).to eq(described_class::INITIAL.sub('KQkq', '-'))
    expect { described_class.from_attributes(colour: 'w') }.to raise_error(PGN::InvalidArgumentError, /colour/)
  end

  it "takes a position's counters and rights as they are" do
    fen = described_class.from_attributes(castling: %w[K q], halfmove: 3, fullmove: 9)
    expect(fen).to have_attributes(castling: 'Kq', halfmove: '3', fullmove: '9')
  end

  it 'follows changes to its board, but not to a copy' do
    fen = described_class.start
    fen.board.update('a8', nil)
    fen.dup.board.update('b8', nil)
    expect(yaml_copy(fen).to_s).to eq(described_class::INITIAL.sub('r', '1'))
  end

  it 'names what cannot be read' do
    expect { described_class.new('hello') }.to raise_error(PGN::InvalidPositionError, /ranks/)
    expect { described_class.new(text.sub(' b ', ' x ')).to_position }.to raise_error(PGN::InvalidPositionError, /"x"/)
    expect { described_class.new.to_position }.to raise_error(PGN::InvalidPositionError, /no board/)
  end
end
