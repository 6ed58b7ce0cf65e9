# frozen_string_literal: true

require 'json'
require 'yaml'

RSpec.describe PGN::Position, 'of a variant' do
  def position(variant, fen) = described_class.from_fen(fen, variant:)

  def after(variant, moves) = moves.split.reduce(described_class.start(variant:), :move)

  let(:crazyhouse) { position(:crazyhouse, '4k3/1Q~6/8/8/4b3/8/Kpp5/8[NNp] b - - 3 40') }

  { '3check' => :three_check, 'antichess' => :antichess, 'atomic' => :atomic, 'crazyhouse' => :crazyhouse,
    'horde' => :horde, 'racingkings' => :racing_kings }.each do |table, variant|
    it "counts the paths of the #{table} perft table", :corpus do
      File.read(corpus("variants/#{table}.perft")).split(/^id /).drop(1).each do |entry|
        start = described_class.from_fen(entry[/^epd (.*)/, 1], variant:, chess960: entry.include?('960-'))
        counts = entry.scan(/^perft (\d+) (\d+)/).to_h { |depth, paths| [depth.to_i, paths.to_i] }
        expect(counts.to_h { |depth, _| [depth, start.perft(depth, threads: 2)] }).to eq(counts)
      end
    end
  end

  it 'is named in any spelling, and is standard by default' do
    names = ['ZH', :'3-check', 'King of the Hill', 'racingkings', :standard, nil]
    expect(names.map { described_class.start(variant: _1).variant })
      .to eq(%i[crazyhouse three_check king_of_the_hill racing_kings standard standard])
    expect(described_class.chess960(0)).to have_attributes(variant: :standard, pocket: {}, remaining_checks: nil)
    expect { described_class.start(variant: :bughouse) }.to raise_error(ArgumentError, /not a variant: one of/)
  end

  it 'pockets a promoted piece as a pawn, and drops it' do
    taken = crazyhouse.move('Bxb7')
    expect([crazyhouse.promoted, taken.promoted]).to eq([%w[b7], []])
    expect([taken.pocket(:black), taken.pocket('white')]).to eq([{ 'P' => 2 }, { 'N' => 2 }])
    expect(taken.san('n@f6')).to eq('N@f6+')
    expect(crazyhouse.describe('P@b3').to_a).to eq([nil, 'b3', 'p', nil, nil, nil, nil, '@b3+', 'P@b3'])
  end

  it 'takes a drop as a browser sends it' do
    expect(crazyhouse.destinations['P@']).to include('b3').and(satisfy { !_1.include?('a1') })
    expect(crazyhouse.legal_moves(from: 'P@')).to eq(crazyhouse.destinations['P@'].map { "P@#{_1}" })
    moves = [{ from: 'P@', to: 'b3' }, crazyhouse.describe('@b3').as_json]
    expect(moves.map { crazyhouse.uci(_1) }).to all(eq('P@b3'))
  end

  it "reads Lichess's forms of pockets and checks" do
    expect(position(:crazyhouse, '4k3/8/8/8/8/8/8/4K3/nQ w - - 0 1').fen).to eq('4k3/8/8/8/8/8/8/4K3[Qn] w - - 0 1')
    checks = position(:three_check, '4k3/8/8/8/8/8/8/R3K3 w - - 5 9 +2+0')
    expect([checks.fen, checks.remaining_checks(:white)]).to eq(['4k3/8/8/8/8/8/8/R3K3 w - - 1+3 5 9', 1])
    expect(checks.move('Ra8#')).to have_attributes(variant_winner: :white, legal_moves: [], outcome: :variant_end)
  end

  it 'is drawn when both kings finish the race' do
    race = position(:racing_kings, '8/k6K/8/8/8/8/8/8 w - - 0 1').move('Kh8')
    expect([race, race.move('Ka8'), race.move('Ka6')].map { [_1.variant_end?, _1.variant_winner] })
      .to eq([[false, nil], [true, nil], [true, :white]])
  end

  it 'is won by having no move in Antichess, where a pawn may become a king' do
    expect(position(:antichess, '8/8/8/8/p7/P7/8/8 w - - 0 1').variant_winner).to eq(:white)
    expect(position(:antichess, '8/P7/8/8/8/8/7p/8 w').san({ from: 'a7', to: 'a8', promotion: 'king' })).to eq('a8=K')
  end

  { [:standard, 'e4', 'N@f6'] => 'only in Crazyhouse', [:atomic, 'e4', 'N@f6'] => 'only in Crazyhouse',
    [:crazyhouse, 'e4', 'N@f6'] => 'pocket has no such', [:crazyhouse, 'e4 d5 exd5 Qxd5', '@d5'] => 'empty square',
    [:crazyhouse, 'e4 d5 exd5 Qxd5', '@d8'] => 'first or eighth', [:antichess, 'e4 d5', 'Nf3'] => 'must be played',
    [:atomic, 'a3 Nf6 d4 Ne4 a4 Nd2', 'Bxd2'] => 'own king',
    [:atomic, 'Nf3 a6 Ne5 a5 Nxd7', 'a4'] => 'game is over',
    [:racing_kings, '', 'Nc3'] => 'may give check' }.each do |(variant, moves, move), reason|
    it "says of #{move} in #{variant}: #{reason}" do
      expect { after(variant, moves).move(move) }.to raise_error(PGN::IllegalMoveError, /#{reason}/)
    end
  end

  { [:crazyhouse, "4k3/8/8/8/8/8/8/4K3[#{'P' * 300}] w"] => 'more than 62',
    [:crazyhouse, '4k3/8/8/8/8/8/8/4K3[K] w'] => 'cannot be in a pocket',
    [:crazyhouse, "4k3/pppppppp/8/8/8/8/8/4K3[#{'P' * 60}] w"] => 'more than 64',
    [:crazyhouse, '4k~3/8/8/8/8/8/8/4K3 w'] => 'as promoted',
    [:three_check, '4k3/8/8/8/8/8/8/4K3 w - - 4+3'] => 'count of checks',
    [:horde, '4k3/8/8/8/8/8/8/4K3 w'] => 'one king',
    [:horde, 'P3k3/8/8/8/8/8/8/8 w'] => 'first or eighth', [:atomic, '8/8/8/8/8/8/8/4K3 w'] => 'Black has no king',
    [:racing_kings, '8/8/8/8/8/8/k5PK/8 w'] => 'no pawns', [:antichess, '8/8/8/8/8/8/8/8 w'] => 'empty',
    [:standard, '4k3/8/8/8/8/8/8/4K3[Q] w'] => 'FEN of Crazyhouse',
    [:standard, '4k3/8/8/8/8/8/8/4K3 w - - 0 1 +1+0'] => 'FEN of Three-check',
    [:atomic, '4k3/8/8/8/8/8/8/4K3[Q] w'] => 'not a piece' }.each do |(variant, fen), reason|
    it "refuses a position of #{variant}: #{reason}" do
      expect { position(variant, fen) }.to raise_error(PGN::InvalidPositionError, /#{reason}/)
    end
  end

  it 'differs by its variant, its pockets and its checks' do
    all = [[:standard, ''], [:atomic, ''], [:crazyhouse, '[]'], [:crazyhouse, '[N]'], [:crazyhouse, '[n]'],
           [:three_check, ' w - - 3+2'], [:three_check, ' w - - 2+3']]
          .map { |variant, rest| position(variant, "4k3/8/8/8/8/8/8/4K3#{rest}") }
    expect([all.uniq.size, all.map(&:zobrist).uniq.size, all.count(all.first)]).to eq([7, 7, 1])
  end

  it 'is stored, copied and mirrored whole' do
    [crazyhouse, after(:three_check, 'e4 f6 Qh5+'), described_class.start(variant: :horde)].each do |original|
      copies = [Marshal.load(Marshal.dump(original)), YAML.unsafe_load(original.to_yaml), original.mirror.mirror,
                original.to_fen.to_position, described_class.from_fen(original.to_fen), original.dup.tap(&:board),
                Ractor.make_shareable(original.dup.tap(&:castling))]
      expect(copies).to all(have_attributes(variant: original.variant, fen: original.fen, zobrist: original.zobrist))
    end
    expect(crazyhouse.mirror.fen).to eq('8/kPP5/8/4B3/8/8/1q~6/4K3[Pnn] w - - 3 40')
  end

  it 'keeps its pockets through an edit' do
    crazyhouse.board.update('e4', nil)
    crazyhouse.halfmove = 0
    expect(crazyhouse.fen).to eq('4k3/1Q~6/8/8/8/8/Kpp5/8[NNp] b - - 0 40')
    built = described_class.build(variant: :antichess) { |board| board.place('a2', 'P').place('b3', 'k') }
    expect([built.problems, built.legal_moves]).to eq([[], %w[a2b3]])
  end

  it 'has no check where kings touch or are not royal' do
    [position(:atomic, '8/8/8/8/8/3k4/3K3r/8 w'), position(:antichess, '8/8/8/8/8/8/3KN2r/3r4 w')].each do |safe|
      expect([safe.in_check?, safe.pinned, safe.impossible_check?]).to eq([false, [], false])
    end
  end

  it 'has no opening, book or tablebase' do
    start = after(:three_check, 'e4')
    expect(start.opening).to be_nil
    expect { PGN::Polyglot.key(start) }.to raise_error(PGN::InvalidPositionError, /standard chess only.*Three-check/)
    Dir.mktmpdir do |folder|
      FileUtils.touch("#{folder}/KQvK.rtbw")
      expect { PGN::Syzygy.open(folder) { _1.wdl(start) } }.to raise_error(PGN::InvalidPositionError, /standard chess/)
    end
  end
end
