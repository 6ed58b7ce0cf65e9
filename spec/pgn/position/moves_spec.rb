# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Position, 'moves' do
  include Positions

  let(:start) { described_class.start }

  it 'gives a new position for a move in any notation' do
    moves = ['Nf3', 'Ng1-f3', 'g1f3', '♘f3', 'Nf3!?', PGN::MoveText.new('Nf3'), start.describe('Nf3')]
    expect(moves.map { |move| start.move(move).fen })
      .to all(eq('rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1'))
    expect(start.fen).to eq(PGN::FEN::INITIAL)
  end

  it 'passes on --, which is no legal move' do
    expect(play('e4 --').fen).to eq('rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2')
    expect(start.legal?('--')).to be(false)
    expect(start.describe('--')).to have_attributes(from: nil, to: nil, piece: nil, san: '--', uci: '0000')
  end

  it 'lists moves in order' do
    position = at('7k/8/8/8/8/8/7P/4K2R w K -')
    expect(position.legal_moves).to eq(%w[e1d1 e1d2 e1e2 e1f1 e1f2 e1g1 h1f1 h1g1 h2h3 h2h4])
    expect(position.legal_moves_san).to eq(%w[Kd1 Kd2 Ke2 Kf1 Kf2 O-O Rf1 Rg1 h3 h4])
    expect(%w[h1 h8 d4].map { |from| position.legal_moves(from:) }).to eq([%w[h1f1 h1g1], [], []])
  end

  it 'writes a move in each notation' do
    position = at('5rkr/4pppp/8/5N2/8/8/8/K7 w - -')
    expect([position.san('f5e7'), position.lan('Nxe7'), position.uci('Nf5xe7#')]).to eq(%w[Nxe7# Nf5xe7# f5e7])
  end

  it 'disambiguates by file, then rank, then both, and never for a pinned rival' do
    queens = at('1k6/8/8/8/4Q2Q/8/8/K6Q w - -')
    expect(%w[e4e1 h1e1 h4e1].map { |move| queens.san(move) }).to eq(%w[Qee1 Q1e1 Qh4e1])
    expect(at('4r2k/8/8/8/4N3/8/8/1N2K3 w - -').san('b1d2')).to eq('Nd2')
  end

  it 'describes en passant, promotion and castling' do
    position = at('r3k3/8/8/8/3pP3/8/1p6/R5K1 b q e3')
    expect(position.describe('dxe3').to_a).to eq(['d4', 'e3', 'p', 'P', 'e4', nil, nil, 'dxe3', 'd4e3'])
    expect(position.describe('b2a1q').to_a).to eq(['b2', 'a1', 'p', 'R', 'a1', 'q', nil, 'bxa1=Q+', 'b2a1q'])
    expect(position.describe('O-O-O').to_a).to eq(['e8', 'c8', 'k', nil, nil, nil, 'q', 'O-O-O', 'e8c8'])
  end

  it 'knows a check, direct or discovered' do
    position = at('4k3/8/8/8/4N3/8/8/K3R3 w - -')
    expect(%w[Nc3 Nd6 Kb1].map { |move| position.gives_check?(move) }).to eq([true, true, false])
  end

  it 'lists pseudo-legal moves, which may leave the king in check' do
    position = at('4r2k/8/8/8/8/8/4B3/4K3 w - -')
    expect(position.pseudo_legal_moves - position.legal_moves).to eq(%w[e2a6 e2b5 e2c4 e2d1 e2d3 e2f1 e2f3 e2g4 e2h5])
    pawns = at('1r5k/P7/8/3pP3/8/8/7P/K7 w - d6').pseudo_legal_moves
    expect(pawns).to eq(%w[a1a2 a1b1 a1b2 a7a8b a7a8n a7a8q a7a8r a7b8b a7b8n a7b8q a7b8r e5d6 e5e6 h2h3 h2h4])
  end

  it 'says why a move is illegal, with the move and the FEN' do
    expect { start.move('Qh5') }.to refuse_move(/illegal move Qh5.*blocked.*#{PGN::FEN::INITIAL}/)
    expect { at('4k3/8/8/8/8/8/8/4K3 w - -').san('Nf3') }.to refuse_move(/no such piece/)
    expect { at('4r2k/8/8/8/8/8/4B3/4K3 w - -').uci('Bd3') }.to refuse_move(/pinned/)
    expect { at('4r2k/8/8/8/8/8/P7/4K3 w - -').lan('a3') }.to refuse_move(/in check/)
    expect { start.move("\0\xFF") }.to refuse_move(/not SAN/)
  end

  it 'refuses an ambiguous move' do
    position = at('7k/8/8/8/8/5N2/8/1N2K3 w - -')
    expect { position.move('Nd2') }.to raise_error(PGN::AmbiguousMoveError, /b1 and f3/)
    expect(%w[Nd2 Nbd2].map { |move| position.legal?(move) }).to eq([false, true])
  end

  it 'never raises from legal?, and names a wrong type elsewhere', :untyped do
    expect([nil, 5, '', "\xFF", 'e' * 100_000, []].map { |move| start.legal?(move) }).to all(be(false))
    expect(start.legal?(String.new('e4', encoding: 'UTF-7'))).to be(true)
    expect { start.move(nil) }.to raise_error(PGN::WrongTypeError, /NilClass/)
    expect { start.legal_moves(from: 'z9') }.to raise_error(PGN::InvalidArgumentError, /"z9" is not a square/)
  end

  describe 'of pawns' do
    it 'attack one square from the a- and h-files' do
      expect([start.attacks('a2'), start.attacks('h7'), start.attacks('e2')]).to eq([%w[b3], %w[g6], %w[d3 f3]])
    end

    it 'do not attack by pushing' do
      position = at('8/8/8/8/4k3/8/4P3/K7 w - -').move('e3')
      expect([position.in_check?, position.attacked?('e4')]).to eq([false, false])
    end

    it 'are blocked on the first square or the second' do
      position = at('7k/8/8/8/3n4/n7/P2P3P/K7 w - -')
      expect(%w[a2 d2 h2].map { |from| position.legal_moves(from:) }).to eq([[], %w[d2d3], %w[h2h3 h2h4]])
    end

    it 'stay on the line of a pin' do
      expect(at('7k/8/8/8/8/8/r2PK3/8 w - -').legal_moves(from: 'd2')).to eq([])
      expect(at('4r2k/8/8/8/8/3p4/4P3/4K3 w - -').legal_moves(from: 'e2')).to eq(%w[e2e3 e2e4])
      expect(at('7k/8/8/8/8/2b5/3P4/4K3 w - -').legal_moves(from: 'd2')).to eq(%w[d2c3])
    end

    it 'can mate' do
      expect(at('6bk/7p/5KP1/8/8/8/8/8 w - -').san('g6g7')).to eq('g7#')
    end

    it 'must name a promotion' do
      expect { at('7k/P7/8/8/8/8/8/K7 w - -').move('a8') }.to refuse_move(/promotion piece/)
    end

    it 'set the en passant square by a double push, until any other move' do
      expect(['e4', 'e4 c5', 'e4 c6', 'e4 Nf6'].map { |moves| play(moves).en_passant }).to eq(['e3', 'c6', nil, nil])
      expect(['e4 a6 e5 d5', 'e4 d5 e5 a6'].map { |moves| play(moves).legal?('exd6') }).to eq([true, false])
    end

    it 'capture en passant to answer a check, but not to uncover the king' do
      expect(at('8/8/8/2k5/3Pp3/8/8/4K3 b - d3').legal_moves(from: 'e4')).to eq(%w[e4d3])
      expect { at('8/8/8/K2pP2r/8/8/8/7k w - d6').move('exd6') }.to refuse_move(/en passant would leave the king/)
    end

    it 'reset the halfmove clock, as captures do' do
      lines = ['Nf3 Nc6', 'Nf3 Nc6 e3', 'Nf3 Nc6 Ne5', 'Nf3 Nc6 Ne5 Nxe5']
      expect(lines.map { |moves| play(moves).halfmove }).to eq([2, 0, 3, 0])
    end
  end

  describe 'of castling' do
    {
      '4k3/8/8/8/8/8/8/R3K2R w Q -' => /no castling right/,
      '4k3/8/8/8/8/8/8/4K1NR w K -' => /blocked/,
      'k3r3/8/8/8/8/8/8/4K2R w K -' => /while the king is in check/,
      'k4r2/8/8/8/8/8/8/4K2R w K -' => /through check on f1/,
      'k5r1/8/8/8/8/8/8/4K2R w K -' => /into check/
    }.each do |fen, reason|
      it "are refused in #{fen}" do
        %w[O-O e1g1].each { |move| expect { at(fen).move(move) }.to refuse_move(reason) }
      end
    end

    it 'allow the rook to be attacked, or to cross an attacked square' do
      expect(at('rr2k3/8/8/8/8/8/8/R3K3 w Q -').move('O-O-O').fen).to eq('rr2k3/8/8/8/8/8/8/2KR4 b - - 1 1')
    end

    it 'lose their right when the king or rook moves, or the rook is taken' do
      from = at('r3k2r/8/8/8/8/8/8/R3K2R w KQkq -')
      expect(%w[Kd1 Rg1 Rxa8+].map { |move| from.move(move).castling.join }).to eq(%w[kq Qkq Kk])
    end
  end

  describe 'in Chess960' do
    it 'start from the array with a Scharnagl number' do
      ranks = (0..959).map { |number| described_class.chess960(number).fen[/[A-Z]{8}(?= w KQkq - 0 1)/] }
      expect(ranks.values_at(0, 518, 959)).to eq(%w[BBQNNRKR RNBQKBNR RKRNNQBB])
      expect(ranks.uniq.grep(/R.*K.*R/).size).to eq(960)
      [-1, 960].each { |number| expect { described_class.chess960(number) }.to raise_error(ArgumentError, /959/) }
    end

    it 'castle as king takes rook, even when the king stays put' do
      position = at('4k3/8/8/8/8/8/8/1R4KR w HB -')
      expect([position.uci('O-O'), position.uci('O-O-O'), position.san('g1h1')]).to eq(%w[g1h1 g1b1 O-O])
      expect(position.move('O-O').fen).to eq('4k3/8/8/8/8/8/8/1R3RK1 b - - 1 1')
    end

    it 'read KQkq as the outermost rooks only when asked to' do
      fen = '4k3/8/8/8/8/8/8/1R1K1R2 w KQ - 0 1'
      expect([at(fen).castling, at(fen, chess960: true).castling]).to eq([[], %w[K Q]])
    end

    it 'are written as X-FEN, which names the file of an inner rook' do
      expect(at('1r2k3/8/8/8/8/8/8/3K1R1R w Fb -').fen).to eq('1r2k3/8/8/8/8/8/8/3K1R1R w Fq - 0 1')
    end

    it 'refuse to castle with the rook that shields the king' do
      expect { at('4k3/8/8/8/8/8/8/rR1K4 w B -').move('O-O-O') }.to refuse_move(/into check/)
    end

    it 'stay Chess960 through the board and a FEN object' do
      position = described_class.chess960(3).tap(&:board)
      expect([position, position.to_fen.to_position, at(position.to_fen)].map { |each| each.uci('O-O') })
        .to all(eq('f1g1'))
    end
  end
end
