# frozen_string_literal: true

require 'spec_helper'

RSpec.describe PGN::Position do
  include Positions

  let(:start) { described_class.start }

  it 'starts as the laws say' do
    expect(start).to have_attributes(
      fen: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', board: PGN::Board.start, player: :white,
      castling: %w[K Q k q], en_passant: nil, halfmove: 0, fullmove: 1, next_player: :black, mover_color: 'w',
      opponent_color: 'b', chess960?: false, valid?: true, inspect: "\n#{PGN::Board.start.inspect}"
    )
  end

  it 'has the same fields whether or not its board has been taken' do
    fields = { player: :black, en_passant: 'e3', halfmove: 0, fullmove: 3, mover_color: 'b', opponent_color: 'w' }
    position = play('Nf3 a5 Rg1 Ra6 e4')
    expect(position).to have_attributes(fields)
    expect(position.castling).to eq(%w[Q k])
    expect(position).to have_attributes(fields)
  end

  describe '.from_fen' do
    it 'fills in missing counters and drops stale rights' do
      expect(at('4k3/8/8/8/8/8/8/4K2R w KQkq e6').fen).to eq('4k3/8/8/8/8/8/8/4K2R w K - 0 1')
    end

    it 'takes a FEN object, or text in another encoding' do
      expect([at(PGN::FEN.start), at(PGN::FEN::INITIAL.encode('UTF-16LE'))]).to all(eq(start))
    end

    it 'plays material that no game could produce' do
      expect(at('NNNNNNNN/NNNN4/8/8/8/8/8/K6k w - -')).to have_attributes(valid?: true, material: 36)
    end

    {
      '' => /empty/,
      '8/8/8 w - -' => /3 ranks/,
      '4k4/8/8/8/8/8/8/4K3 w - -' => /rank 8 has 9 squares/,
      '4k3/8/8/8/8/8/8/4X3 w - -' => /'X' on the board/,
      "4k3/8/8/8/8/8/8/4K3\xFF w - -" => /not a piece/,
      'P7/8/8/8/8/8/8/KK6 w - -' => /more than one king; Black has no king; a pawn stands.*KK6/,
      '4k3/4R3/8/8/8/8/8/4K3 w - -' => /not to move is in check/,
      '4k3/8/8/8/8/8/8/4K3 x Z e9 -1 y' => /side to move.*castling.*en passant.*halfmove.*move number/,
      '8/8/8/8/8/8/8/4K3 w - e9' => /en passant.*Black has no king/
    }.each do |fen, reasons|
      it "gives every reason to refuse #{fen.inspect}" do
        expect { at(fen) }.to raise_error(PGN::InvalidPositionError, reasons)
      end
    end

    it 'refuses what is not text', :untyped do
      [nil, 5, []].each { |fen| expect { at(fen) }.to raise_error(PGN::WrongTypeError) }
    end
  end

  describe '.new' do
    let(:kings) { PGN::FEN.new('4k3/8/8/8/8/8/8/4K3').board }

    it 'keeps stale rights in its fields, and plays without them' do
      position = described_class.new(kings, :white, %w[K Q k q], 'e6', 3, 9)
      expect(position.to_fen.to_s).to eq('4k3/8/8/8/8/8/8/4K3 w KQkq e6 3 9')
      expect(position.problems).to eq(%i[stale_castling stale_en_passant])
      expect(position.move('Kd1').fen).to eq('4k3/8/8/8/8/8/8/3K4 b - - 4 9')
      expect(position).to eq(at('4k3/8/8/8/8/8/8/4K3 w - -'))
    end

    it 'builds a diagram without kings, which raises only when asked for moves' do
      position = diagram('8/8/8/3r4/8/8/3N4/8 w - - 0 1')
      expect(position).to have_attributes(in_check?: false, problems: %i[no_white_king no_black_king], material: -2)
      expect(position.attackers('d2')).to eq(%w[d5])
      expect(position.legal?('Nf3')).to be(false)
      expect { position.legal_moves }.to raise_error(PGN::InvalidPositionError, /White has no king/)
    end

    it 'refuses a field of the wrong kind', :untyped do
      [[nil, :white], [kings, :red], [kings, :white, 5], [kings, :white, [], 'e9'], [kings, :white, [], nil, -1],
       [kings, :white, [], nil, 0, 2**70]].each do |fields|
        expect { described_class.new(*fields) }.to raise_error(PGN::Error)
      end
    end
  end

  describe 'changes' do
    it 'sees each setter' do
      start.player = :black
      start.castling = %w[k]
      start.halfmove = 99
      start.fullmove = 70
      start.board = PGN::Board.start.change!('e2' => nil, 'e4' => 'P', 'd7' => nil, 'd4' => 'p')
      start.en_passant = 'e3'
      expect(start.move('dxe3').fen).to eq('rnbqkbnr/ppp1pppp/8/8/8/4p3/PPPP1PPP/RNBQKBNR w k - 0 71')
    end

    it 'sees changes made in place to its board, squares and castling, however late' do
      board = start.board
      expect(start.legal?('O-O')).to be(false)
      board.update('f1', nil)
      board.squares[6][0] = nil
      expect(start.legal?('O-O')).to be(true)
      start.castling.delete('K')
      expect(start.legal?('O-O')).to be(false)
      expect(described_class.start.fen).to eq(PGN::FEN::INITIAL)
    end

    it 'reports a square that was given something other than a piece' do
      start.board.squares[0][3] = 'dragon'
      expect(start.problems).to eq([:unreadable_field])
      expect { start.legal_moves }.to raise_error(PGN::InvalidPositionError, /a4/)
    end

    it 'can be read but not changed when frozen' do
      start.freeze
      expect(start.board.at('e1')).to eq('K')
      expect { start.board.update('e1', nil) }.to raise_error(FrozenError)
      expect { start.player = :black }.to raise_error(FrozenError)
    end
  end

  describe 'identity' do
    def identity(position) = [position, position.hash, position.zobrist, position.key]

    it 'is the same for transpositions, whatever the counters and an idle en passant square' do
      expect(identity(play('Nf3 Nf6 Ng1 Ng8 d4 d5 e4'))).to eq(identity(play('e4 d5 d4')))
      expect(play('e4').key).to eq('rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -')
      expect([play('e4 d5 d4'), play('d4 d5 e4')].uniq.size).to eq(1)
    end

    it 'differs by the player, a castling right or a legal en passant capture' do
      fields = ['w K d6', 'w K -', 'w - -', 'b - -']
      identities = fields.map { |rest| identity(at("4k3/8/8/3pP3/8/8/8/4K2R #{rest}")) }
      expect(identities.transpose.map { |values| values.uniq.size }).to all(eq(4))
      expect(start).not_to eq(start.fen)
    end

    it 'ignores en passant by a pinned pawn' do
      expect(at('4r2k/8/8/3pP3/8/8/8/4K3 w - d6').key).to eq('4r2k/8/8/3pP3/8/8/8/4K3 w - -')
    end
  end

  describe 'copies' do
    {
      'dup' => :dup.to_proc, 'Marshal' => ->(position) { Marshal.load(Marshal.dump(position)) },
      'YAML' => ->(position) { Object.new.extend(Positions).yaml_copy(position) }
    }.each do |way, copier|
      it "keep every field through #{way}, and share none" do
        [play('e4'), described_class.chess960(0), diagram('8/8/8/8/8/8/8/R7 b Kq e3 7 0')].each do |position|
          copy = copier.call(position)
          expect([copy, copy.fen, copy.chess960?]).to eq([position, position.fen, position.chess960?])
          expect { copy.board.update('d5', 'Q') && copy.castling.clear }.not_to change(position, :fen)
        end
      end
    end

    it 'are stored as a FEN' do
      require 'yaml'
      expect(start.to_yaml).to eq("--- !ruby/object:PGN::Position\nfen: #{PGN::FEN::INITIAL}\n")
    end
  end

  it 'survives collection and compaction', :gc_stress do
    position = start.move('e4')
    position.board.update('a7', nil)
    compact_heap
    expect(position.legal_moves(from: 'a8')).to eq(%w[a8a2 a8a3 a8a4 a8a5 a8a6 a8a7])
    expect(position.describe('Rxa2')).to have_attributes(captured: 'P', uci: 'a8a2')
    expect(position.attackers('a2', :black)).to eq(%w[a8])
  end
end
