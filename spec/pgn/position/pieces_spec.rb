# frozen_string_literal: true

# The expected values are python-chess's.
RSpec.describe PGN::Position, 'pieces' do
  include Positions

  let(:ending) { at('4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9') }

  it 'says what stands where' do
    expect(%w[a1 e4 e5].map { |square| ending.piece_at(square) }).to eq(['R', 'p', nil])
    expect(ending.pieces).to eq('a1' => 'R', 'd4' => 'P', 'e1' => 'K', 'e4' => 'p', 'e8' => 'k', 'h8' => 'r')
    expect([ending.pieces('r'), ending.pieces(:white).keys]).to eq([{ 'h8' => 'r' }, %w[a1 d4 e1]])
    expect { ending.piece_at('e9') }.to raise_error(ArgumentError, /not a square/)
  end

  it 'finds the one king of a player' do
    expect([ending.king(:white), ending.king('black'), ending.king]).to eq(%w[e1 e8 e8])
    expect(%i[white black].map { |color| diagram('8/8/8/8/8/8/8/K6K w - -').king(color) }).to eq([nil, nil])
  end

  it 'mirrors the pieces, the turn, the rights and the en passant square' do
    expect(ending.mirror.fen).to eq('r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9')
    expect(at('7k/8/8/8/8/8/8/RR2K3 w B -').mirror.shredder_fen).to eq('rr2k3/8/8/8/8/8/8/7K b b - 0 1')
    expect(diagram('8/8/8/8/8/8/8/P7 w - -').mirror.fen).to eq('p7/8/8/8/8/8/8/8 b - - 0 1')
  end

  it 'writes Shredder-FEN' do
    expect(ending.shredder_fen).to eq('4k2r/8/8/8/3Pp3/8/8/R3K3 b Ah d3 0 9')
    expect(described_class.chess960(0).shredder_fen.split[2]).to eq('HFhf')
    expect(diagram('k7/8/8/8/8/8/8/K7 w KQ -').shredder_fen).to eq('k7/8/8/8/8/8/8/K7 w - - 0 1')
  end

  it 'numbers the Chess960 starts, and nothing else' do
    numbers = %w[bbqnnrkr rnbqkbnr rkrnnqbb rnbqkbrn bqbnnrkr].map do |rank|
      at("#{rank}/pppppppp/8/8/8/8/PPPPPPPP/#{rank.upcase} w KQkq -", chess960: true).chess960_number
    end
    expect(numbers).to eq([0, 518, 959, 614, nil])
    expect(play('Nf3 Nf6 Ng1 Ng8').chess960_number).to eq(518)
    expect(['e4', '--', 'Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Ng1 Ng8'].map { |moves| play(moves).chess960_number }).to all(be_nil)
  end

  it 'draws the board in ASCII' do
    expect([ending.to_ascii, ending.board.to_ascii]).to all(eq(<<~BOARD.chomp))
      . . . . k . . r
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . P p . . .
      . . . . . . . .
      . . . . . . . .
      R . . . K . . .
    BOARD
  end

  it 'lists destinations, with each promotion square once' do
    expect(at('7k/P7/8/8/8/8/r6p/4K2R w K -').destinations)
      .to eq('a7' => %w[a8], 'e1' => %w[d1 f1], 'h1' => %w[f1 g1 h2])
    expect(at(Positions::KIWIPETE).destinations['e1']).to eq(%w[c1 d1 f1 g1])
    expect(play('f3 e5 g4 Qh4').destinations).to eq({})
  end

  it 'numbers a line in SAN' do
    lines = [%w[g8f6 c2c4], '1... Nf6 2.c4', [{ from: 'g8', to: 'f6' }, :c4]]
    expect(lines.map { |moves| play('d4').san_line(moves) }).to all(eq('1... Nf6 2. c4'))
    expect([[], { from: 'e4', to: 'd3' }].map { |moves| ending.san_line(moves) }).to eq(['', '9... exd3'])
    expect { ending.san_line(%w[e3 e2]) }.to refuse_move(/e2/)
  end

  it 'measures distances' do
    distances = [%w[a1 a1], %w[a1 b2], %w[a1 h8], %w[g6 b4]].map do |squares|
      %i[distance manhattan_distance knight_distance].map { |name| PGN::Bitboard.public_send(name, *squares) }
    end
    expect(distances).to eq([[0, 0, 0], [1, 2, 4], [7, 14, 6], [5, 7, 3]])
  end
end
