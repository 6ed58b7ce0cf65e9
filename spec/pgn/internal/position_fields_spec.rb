# frozen_string_literal: true

RSpec.describe PGN::Position, 'whose parts were taken' do
  include Positions

  let(:position) { described_class.start }

  def answers(position)
    [position.fen, position.shredder_fen, position.legal_moves, position.zobrist, position.pieces, position.king,
     position.piece_at('a1'), position.destinations, position.mirror, position.chess960_number, position.to_ascii,
     position.impossible_check?, position.fifty_move?, position.san_line(position.legal_moves.first(1)),
     position.to_json, position.deconstruct_keys(nil), position.board]
  end

  it 'keeps its native value while they are only read' do
    native = position.native
    expect([position.castling, position.board.at('e1'), position.board.squares.size]).to eq([%w[K Q k q], 'K', 8])
    expect(position.native).to equal(native)
  end

  it 'reads a change once' do
    position.castling.pop
    native = position.native
    expect(position.native).to equal(native)
  end

  {
    'a right deleted' => [-> { _1.castling.delete('Q') }, 'RNBQKBNR w Kkq - 0 1'],
    'new rights' => [-> { _1.castling = 'k' }, 'RNBQKBNR w k - 0 1'],
    'a square updated' => [-> { _1.board.update('b1', nil) }, 'R1BQKBNR w KQkq - 0 1'],
    'a square assigned' => [-> { _1.board.squares[1][0] = 'Q' }, 'RQBQKBNR w KQkq - 0 1'],
    'a piece respelled in place' => [-> { _1.board.at('b1').replace('B') }, 'RBBQKBNR w KQkq - 0 1'],
    'new squares' => [-> { _1.board.squares = _1.board.dup.update('g1', nil).squares }, 'RNBQKB1R w KQkq - 0 1'],
    'a new board' => [-> { _1.board = PGN::Board.start.update('g1', nil) }, 'RNBQKB1R w KQkq - 0 1'],
    'a new player' => [-> { _1.player = :black }, 'RNBQKBNR b KQkq - 0 1'],
    'a new clock' => [-> { _1.halfmove = 100 }, 'RNBQKBNR w KQkq - 100 1'],
    'a new move number' => [-> { _1.fullmove = 7 }, 'RNBQKBNR w KQkq - 0 7']
  }.each do |name, (change, fen_end)|
    it "sees #{name} between queries" do
      answers(position)
      change.call(position)
      expected = answers(at("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/#{fen_end}"))
      expect(answers(position.dup)).to eq(expected)
      expect(answers(position)).to eq(expected)
    end
  end

  it 'sees a right respelled in place' do
    position = at('4k3/8/8/8/8/8/8/R3K2R w K -')
    right = position.castling.first
    expect { right.replace('Q') }.to change { position.legal_moves_san.grep(/O/) }.from(%w[O-O]).to(%w[O-O-O])
  end

  it 'sees a new en passant square' do
    position = at('k7/8/8/3pP3/8/8/8/K7 w - -')
    position.castling
    expect { position.en_passant = 'd6' }.to change { position.legal?('exd6') }.from(false).to(true)
  end

  it 'answers everything when frozen or shareable' do
    expected = answers(play('e4'))
    %i[itself castling board].product([:freeze.to_proc, Ractor.method(:make_shareable)]) do |part, seal|
      expect(answers(seal.call(play('e4').tap(&part)))).to eq(expected)
    end
  end

  it 'keeps a change that was made just before sharing' do
    position.board.update('e1', nil)
    expect(Ractor.make_shareable(position).problems).to include(:no_white_king)
  end
end
