# frozen_string_literal: true

require 'fileutils'
require 'pathname'

RSpec.describe PGN::Syzygy do
  def at(fen) = PGN::Position.from_fen(fen)
  def play(position, moves) = moves.reduce(position) { |reached, move| reached.move(move) }

  def with_syzygy_path(value)
    before = ENV.fetch('SYZYGY_PATH', nil)
    ENV['SYZYGY_PATH'] = value
    yield
  ensure
    ENV['SYZYGY_PATH'] = before
  end

  let(:samples) { File.join(CommandLine::ROOT, 'data/samples/syzygy') }
  let(:tables) { described_class.open(samples) }
  let(:mate_in_one) { at('7k/8/6K1/8/8/8/8/R7 w - - 0 1') }
  # The longest win of king and rook is a mate in sixteen.
  let(:longest) { at('8/8/8/8/8/2k5/1R6/K7 w - - 0 1') }

  it 'gives the result and the distance for the side to move' do
    expect([tables.wdl(longest), tables.dtz(longest), tables.max_pieces]).to eq([2, 31, 3])
    expect([tables.wdl(longest.move('Rb1')), tables.dtz(longest.move('Rb1'))]).to eq([-2, -30])
  end

  it 'reads one table for both colours' do
    expect(tables.dtz(at('k7/1r6/2K5/8/8/8/8/8 b - - 0 1'))).to eq(31)
  end

  it 'plays the longest defence against the quickest mate' do
    line = tables.main_line(longest)
    expect([line.size, line.first]).to eq([31, tables.best_move(longest)])
    expect(play(longest, line)).to be_checkmate
  end

  it 'knows mate and stalemate' do
    answers = [mate_in_one.move('Ra8#'), at('7k/6R1/7K/8/8/8/8/8 b - - 0 1')].map do |position|
      %i[wdl dtz best_move main_line entries].map { |question| tables.public_send(question, position) }
    end
    expect(answers).to eq([[-2, -1, nil, [], []], [0, 0, nil, [], []]])
  end

  it 'holds a draw, and needs no table for bare kings' do
    hanging = at('7k/6R1/8/8/8/8/8/K7 b - - 0 1')
    expect([tables.wdl(hanging), tables.best_move(hanging), tables.main_line(hanging)]).to eq([0, 'h8g7', []])
    expect(tables.dtz(hanging.move('Kxg7'))).to eq(0)
  end

  it 'counts from the fifty-move clock on request' do
    late = [69, 70].map { |clock| at("8/8/8/8/8/2k5/1R6/K7 w - - #{clock} 80") }
    expect(late.map { |position| [tables.wdl(position), tables.wdl(position, clock: true)] }).to eq([[2, 2], [2, 1]])
    expect(tables.wdl(at('7k/8/6K1/8/8/8/8/R7 w - - 99 80').move('Ra8#'), clock: true)).to eq(-2)
  end

  it 'lists every move, the best first' do
    entries = tables.entries(mate_in_one)
    expect(entries.first.to_a).to eq(['a1a8', 'Ra8#', 2, 1])
    expect(entries.map(&:uci).sort).to eq(mate_in_one.legal_moves)
    expect(tables.entries(longest).last).to have_attributes(wdl: 0, dtz: 0)
  end

  it 'takes several folders, as arguments or as PATH holds them' do
    Dir.mktmpdir do |empty|
      sets = [described_class.open(empty, Pathname(samples)), described_class.open("#{empty}:#{samples}"),
              with_syzygy_path("#{empty}:#{samples}:") { described_class.open }]
      expect(sets.map { |set| [set.folders, set.wdl(longest)] }).to all(eq([[empty, samples], 2]))
      expect(described_class.open(empty).max_pieces).to eq(0)
    end
  end

  it 'finds its tables after the working directory changes' do
    relative = Dir.chdir(File.dirname(samples)) { described_class.open('syzygy') }
    expect(relative.wdl(longest)).to eq(2)
  end

  it 'is shared by threads' do
    expect(Array.new(4) { Thread.new(tables, longest) { |set, start| set.main_line(start).size } }.map(&:value))
      .to all(eq(31))
  end

  it 'closes after its block' do
    lent = described_class.open(samples, &:itself)
    expect(lent).to be_closed.and have_attributes(inspect: end_with('syzygy" (closed)>'))
    expect { lent.wdl(longest) }.to raise_error(PGN::ClosedError, /closed/)
  end

  it 'keeps its values through garbage collection', :gc_stress do
    expect([tables.main_line(mate_in_one), tables.entries(mate_in_one).first.san]).to eq([['a1a8'], 'Ra8#'])
  end

  describe 'bad input' do
    it 'names a missing folder, or the lack of any' do
      expect { described_class.open('no/such') }.to raise_error(be_a(Errno::ENOENT).and(be_a(PGN::Error)), %r{no/such})
      expect { with_syzygy_path(nil) { described_class.open } }.to raise_error(ArgumentError, /SYZYGY_PATH/)
    end

    {
      '4k3/8/8/8/8/8/8/4K2R w K - 0 1' => /castling rights/,
      'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1' => /too many pieces: the position has 32/,
      '4k3/8/8/8/8/8/8/q3K3 w - - 0 1' => /the table KQvK\.rtbw is missing\z/,
      '4k3/8/nn6/8/8/8/8/4K2Q w - - 0 1' => /KNNvKQ\.rtbw is missing \(too many pieces.* at most 3/
    }.each do |fen, reason|
      it "says why it cannot probe #{fen}" do
        %i[wdl dtz best_move main_line].each do |question|
          expect { tables.public_send(question, at(fen)) }.to raise_error(PGN::MissingTableError, /#{fen}/)
        end
        expect { tables.wdl(at(fen)) }.to raise_error(reason)
      end
    end

    it 'needs a DTZ table only for distances' do
      Dir.mktmpdir do |folder|
        FileUtils.cp("#{samples}/KRvK.rtbw", folder)
        expect(described_class.open(folder).wdl(longest)).to eq(2)
        expect { described_class.open(folder).dtz(longest) }.to raise_error(PGN::MissingTableError, /KRvK\.rtbz/)
      end
    end

    {
      'empty' => ->(_) { '' }, 'cut short' => ->(bytes) { bytes[...-64] }, 'not a Syzygy' => :reverse.to_proc,
      'not those in its name' => ->(bytes) { bytes.dup.tap { _1.setbyte(7, 0x55) } }
    }.each do |reason, damage|
      it "names a table that is #{reason}" do
        Dir.mktmpdir do |folder|
          File.binwrite("#{folder}/KRvK.rtbw", damage.call(File.binread("#{samples}/KRvK.rtbw")))
          expect { described_class.open(folder, samples).wdl(longest) }
            .to raise_error(PGN::CorruptFileError, %r{\A#{folder}/KRvK\.rtbw: .*#{reason}})
        end
      end
    end

    it 'takes a FEN, a game or a node for a position' do
      fen = '7k/8/6K1/8/8/8/8/R7 b - - 1 1'
      game = PGN.parse('[FEN "7k/8/8/6K1/8/8/8/R7 w - - 0 1"] 1. Kg6 (1. Ra8+) *').first
      [fen, PGN::FEN.new(fen), PGN::EPD.new(fen), game, game.root.children.first].each do |source|
        answers = %i[wdl dtz best_move main_line].map { |probe| tables.public_send(probe, source) }
        expect(answers).to eq([-2, -2, 'h8g8', %w[h8g8 a1a8]])
        expect(tables.entries(source).map(&:san)).to eq(%w[Kg8])
      end
      expect(tables.wdl(game.root)).to eq(2)
    end

    it 'refuses arguments of the wrong kind', :untyped do
      expect { tables.wdl(7) }.to raise_error(PGN::WrongTypeError, /Position/)
      expect { described_class.open(nil) }.to raise_error(PGN::WrongTypeError, /path/)
    end
  end

  describe "Ronald de Man's tables", :corpus do
    let(:real) { described_class.open(corpus('syzygy')) }
    let(:suite) { PGN::EPD.read(corpus('epd/endgame.epd')) }

    it 'gives the published WDL and DTZ' do
      expect(suite.size).to eq(200)
      expect(suite.map { |epd| [real.wdl(epd.to_position), real.dtz(epd.to_position)] })
        .to eq(suite.map { |epd| [epd['wdl'], epd['dtz']] })
    end

    it 'mates from each won position' do
      won = suite.select { |epd| epd['wdl'] == 2 }.map(&:to_position)
      lines = won.map { |position| real.main_line(position) }
      expect(won.zip(lines).map { |position, line| play(position, line) }).to all(be_checkmate)
      expect(lines.map(&:size)).to all(be_odd).and include(be > 30)
    end

    {
      '8/8/8/Pp6/8/8/2k5/K7' => [2, -2], '8/8/8/Pp6/8/8/8/K1k5' => [2, 0], '8/8/k7/Pp6/8/8/8/4K3' => [0, -2]
    }.each do |board, results|
      it "sees what en passant changes in #{board}" do
        expect(%w[b6 -].map { |square| real.wdl(at("#{board} w - #{square}")) }).to eq(results)
        expect(real.best_move(at("#{board} w - b6"))).to eq('a5b6')
      end
    end

    it "names a promotion's table only when it is needed" do
      expect(real.dtz(at('8/P7/8/8/7k/8/1P6/KB6 w - - 0 1'))).to eq(1)
      expect(real.entries(at('8/P7/8/8/7k/8/1P6/KB6 w - - 0 1')).last).to have_attributes(san: /a8=/, wdl: nil)
      expect { real.dtz(at('8/P7/P7/8/7k/8/8/KB6 w - - 0 1')) }.to raise_error(PGN::MissingTableError, /KQBPvK\.rtbw/)
    end

    it "names a capture's smaller table" do
      Dir.mktmpdir do |folder|
        FileUtils.cp(corpus('syzygy/KQvKR.rtbw'), folder)
        expect { described_class.open(folder).wdl(at('7k/8/8/8/r2Q4/8/8/1K6 b - - 0 1')) }
          .to raise_error(PGN::MissingTableError, /KRvK\.rtbw/)
      end
    end

    it 'agrees with the sample table, while both are open' do
      random = Random.new(1)
      positions = Array.new(1500) do
        board = "KRk#{'1' * 61}".chars.shuffle(random:).each_slice(8).map(&:join).join('/').gsub(/1+/, &:size)
        at("#{board} #{%w[w b].sample(random:)} - -")
      rescue PGN::InvalidPositionError
        longest
      end
      expect(positions.map { tables.dtz(_1) }).to eq(positions.map { real.dtz(_1) })
    end
  end
end
