# frozen_string_literal: true

require 'stringio'

RSpec.describe 'A move from a browser' do
  let(:start) { PGN::Position.start }
  let(:promoting) { PGN::Position.from_fen('8/P5k1/8/8/8/8/8/1R2K2R w K - 0 1') }
  let(:e4) { { 'from' => 'e2', 'to' => 'e4', 'promotion' => 'q' } }
  let(:e5) { { from: 'e7', to: 'e5', promotion: 'q' } }

  it 'has string keys, symbol keys or keywords, and may have more' do
    expect(start.san(e4)).to eq('e4')
    expect(start.lan(from: :g1, to: :f3, piece: 'wN', san: 'O-O')).to eq('Ng1-f3')
    expect([start.uci(e4), start.describe(e4).san, start.gives_check?(e4)]).to eq(['e2e4', 'e4', false])
    expect(start.move(e4)).to eq(start.move('e4'))
    expect(PGN::Bitboard::Engine.new(start.fen).legal?(e4)).to be(true)
  end

  it 'may be parameters that are not a Hash' do
    parameters = Struct.new(:values_by_name) do
      def key?(key) = values_by_name.key?(key.to_s)
      def fetch(key, ...) = values_by_name.fetch(key.to_s, ...)
    end
    expect(start.san(parameters.new(e4))).to eq('e4')
  end

  it 'ignores any promotion where there is none' do
    ['q', 'k', '', nil, false, 7].each do |promotion|
      expect(promoting.san(from: 'b1', to: 'b8', promotion:)).to eq('Rb8')
    end
  end

  it 'promotes by letter or by name' do
    sans = ['q', 'R', :b, 'knight'].map { |promotion| promoting.san(from: 'a7', to: 'a8', promotion:) }
    expect(sans).to eq(%w[a8=Q a8=R a8=B a8=N])
  end

  it 'never guesses the piece of a promotion' do
    ending = PGN::Position.from_fen('8/P6k/8/8/8/8/8/4K3 w - -')
    { nil => /needs a promotion/, '' => /needs a promotion/, 'k' => /to a queen, rook, bishop or knight/,
      'x' => /promotion: is "x"/ }.each do |promotion, message|
      expect { ending.move(from: 'a7', to: 'a8', promotion:) }.to raise_error(PGN::IllegalMoveError, message)
    end
  end

  it 'castles as the king moves, or onto the rook' do
    expect(%w[g1 h1].map { |to| promoting.uci(from: 'e1', to:, promotion: 'q') }).to eq(%w[e1g1 e1g1])
  end

  it 'tells a step from castling in Chess960' do
    position = PGN::Position.from_fen('7k/8/8/8/8/8/8/RK6 w A -')
    moves = [{ from: 'b1', to: 'c1' }, { from: 'b1', to: 'a1' }, position.describe('O-O-O').to_h]
    expect(moves.map { |move| position.san(move) }).to eq(%w[Kc1 O-O-O O-O-O])
  end

  it 'is illegal without two squares' do
    [{}, { to: 'e4' }, { from: '', to: 'e4' }, { from: 'N', to: 'f3' }, { from: ['e2'], to: 'e4' }].each do |move|
      expect(start.legal?(move)).to be(false)
      expect { start.move(move) }.to raise_error(PGN::IllegalMoveError, /from: is .* not a square/)
    end
  end

  it 'goes into a game as SAN' do
    expect(PGN::Game.new([]).push(e4).push(from: 'e7', to: 'e5').moves).to eq(%w[e4 e5])
    expect(PGN::Game.new(['e4', e5, 'Nf3']).moves).to eq(%w[e4 e5 Nf3])
    expect(PGN::Game.new([e5], { 'FEN' => start.move('e4').fen }).moves).to eq(%w[e5])
  end

  it 'goes into a tree as SAN' do
    root = PGN::Game.new(%w[d4]).root
    expect(root.add_variation([e4, e5]).next.path).to eq(%w[e4 e5])
    expect(root.play([e4, e5])).to equal(root.child(e4).next)
    expect(root.add_main_variation(from: 'g1', to: 'f3').notation).to eq('Nf3')
    expect(root.child(from: 'a2')).to be_nil
  end

  it 'goes into EPD' do
    epd = PGN::EPD.new(start.key)
    epd['bm'] = e4
    epd['pv'] = [e4, e5]
    expect(epd.ops).to eq('bm e4; pv e4 e5;')
  end

  it 'is a last move, a move to search and a move to explore from' do
    expect(start.move(e4).to_svg(last_move: e4)).to eq(start.move(e4).to_svg(last_move: 'e2e4'))
    expect(PGN::Engine.open { |engine| engine.play(start, moves: e4, depth: 1) }).to eq('e2e4')
    expect(PGN.explore(StringIO.new('1. e4 c5 *'), moves: e4).map { |row| row[:san] }).to eq(%w[c5])
  end
end
