# frozen_string_literal: true

require 'timeout'

RSpec.describe 'the built-in engine' do
  def at(fen) = PGN::Position.from_fen(fen)

  # Plays `position` out against the defence that the block gives.
  def play_out(position, **limits)
    game = PGN::Game.from_position(position)
    until game.outcome
      now = game.current_position
      game.push(now.player == position.player ? engine.play(game, **limits) : yield(now))
    end
    game
  end

  let(:engine) { PGN::Engine.open }
  let(:start) { PGN::Position.start }
  let(:middlegame) { at('r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1') }
  let(:samples) { File.join(CommandLine::ROOT, 'data/samples/syzygy') }

  after { engine.close }

  it_behaves_like 'an engine'
  it_behaves_like 'a solver of mates'

  it 'gives the same answer at a fixed depth, whatever it searched before' do
    answer = ->(searcher) { searcher.analyse(middlegame, depth: 7).lines.map { |it| [it.score, it.pv, it.nodes] } }
    first = answer.call(engine)
    engine.analyse(middlegame, time: 0.02)
    expect([answer.call(engine), PGN::Engine.open(&answer)]).to eq([first, first])
  end

  it 'stops at the limit on nodes, and takes a fixed time in full' do
    expect(engine.analyse(middlegame, nodes: 5000).lines.first.nodes).to eq(5000)
    expect(engine.analyse(middlegame, time: 0.1).lines.first.time).to be >= 0.09
  end

  it 'wins material on several threads' do
    expect(engine.configure('Threads' => 3).play('q3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1', depth: 8)).to eq('d5c7')
  end

  it 'goes on with its search on a ponder hit' do
    log = []
    second = PGN::Engine.open(logger: log) do |bot|
      first = bot.think(start, depth: 5, ponder: true)
      bot.think(PGN::Game.new([first.best_move, first.ponder_move]), depth: 5)
    end
    expect(log.grep(/<< (go|ponderhit|stop)/))
      .to eq(['builtin << go depth 5', 'builtin << go ponder depth 5', 'builtin << ponderhit'])
    expect(second.depth).to eq(5)
  end

  describe 'mates' do
    # Morphy's problem: the key gives up the rook, and leaves Black in zugzwang.
    let(:morphy) { 'kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1' }

    it 'finds a quiet key, by mate: or by depth:' do
      [{ mate: 2 }, { mate: 9 }, { depth: 3 }].each do |limit|
        analysis = engine.analyse(morphy, **limit)
        expect([analysis.best_move, analysis.score.mate]).to eq(['a1a6', 2])
        expect(analysis.pv.reduce(at(morphy), :move)).to be_checkmate
      end
    end

    it 'gives an ordinary move when there is no such mate' do
      analysis = engine.analyse(start, mate: 2)
      expect(start.legal_moves).to include(analysis.best_move)
      expect(analysis.score.mate).to be_nil
    end

    it 'does not take stalemate for mate' do
      expect(engine.analyse('8/k1P5/8/1K6/8/8/8/8 w - - 0 1', mate: 1).score.mate).not_to eq(1)
      expect(engine.play('8/k1P5/2K5/8/8/8/8/8 w - - 0 1', mate: 2)).to eq('c7c8r')
    end

    it 'mates on the fiftieth move, and not after it' do
      expect(engine.analyse(morphy.sub('0 1', '97 90'), mate: 2).score.mate).to eq(2)
      expect(engine.analyse(morphy.sub('0 1', '99 90'), mate: 2).score.mate).not_to eq(2)
      expect(engine.analyse('7k/8/6K1/8/8/8/8/R7 w - - 99 90', depth: 2).score.mate).to eq(1)
    end

    (1..3).each do |moves|
      it "solves all of mate-in-#{moves}.epd", :corpus, :untyped do
        wrong = PGN::EPD.read(corpus("epd/mate-in-#{moves}.epd")).reject do |epd|
          analysis = engine.analyse(epd.to_position, mate: 3)
          [analysis.score.mate, analysis.pv.size] == [epd['dm'], (2 * epd['dm']) - 1] &&
            analysis.pv.reduce(epd.to_position, :move).checkmate?
        end
        expect(wrong).to be_empty
      end
    end
  end

  describe 'draws' do
    it 'repeats a position for the third time when it is losing' do
      game = PGN::Game.from_position(at('4k1n1/8/8/8/8/8/PPP5/QR2K1N1 w - - 0 1'))
      %w[Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1].each { |move| game.push(move) }
      expect(engine.analyse(game, depth: 4)).to have_attributes(best_move: 'f6g8', score: have_attributes(cp: 0))
      expect(engine.analyse(game.current_position, depth: 4).score.cp).to be < -500
    end

    it 'sees a perpetual check' do
      expect(engine.analyse('6k1/6p1/8/7Q/8/8/qrr5/7K w - - 0 1', depth: 8).score.cp).to eq(0)
    end

    it "knows that a rook's pawn needs the bishop of its corner" do
      expect(engine.analyse('k7/8/8/8/8/8/P7/K1B5 w - - 0 1', depth: 8).score.cp).to be < 100
      expect(engine.analyse('k7/8/8/8/8/8/P7/KB6 w - - 0 1', depth: 8).score.cp).to be > 300
    end

    it 'knows the fifty-move rule, and material that cannot mate' do
      expect(engine.analyse('8/8/8/3k4/8/8/8/KQ6 w - - 98 90', depth: 4).score.cp).to eq(0)
      expect(engine.analyse('8/8/8/3k4/8/8/8/KB6 w - - 0 1', depth: 4).score.cp).to eq(0)
    end
  end

  it 'castles in Chess960, as king takes rook' do
    position = PGN::Position.from_fen('2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1', chess960: true)
    expect(engine.analyse(position, depth: 2)).to have_attributes(best_move: 'b1a1', score: PGN::Score.new(mate: 1))
  end

  it 'mates a bare king with a rook, without tables' do
    game = play_out(at('8/8/8/3k4/8/8/8/KR6 w - - 0 1'), depth: 8) { |now| engine.play(now, depth: 4) }
    expect(game.status).to eq(:checkmate)
  end

  describe 'with tables' do
    it 'mates in the fewest moves, with none to spare on the fifty-move count' do
      tables = PGN::Syzygy.open(samples)
      engine.configure('SyzygyPath' => samples)
      game = play_out(at('8/8/8/8/8/2k5/1R6/K7 w - - 69 90'), depth: 1) { |now| tables.best_move(now) }
      expect([game.status, game.moves.size]).to eq([:checkmate, 31])
    end

    it 'sees a capture that leads into them' do
      line = engine.configure('SyzygyPath' => samples).analyse('8/8/8/3k4/8/8/8/KR5n w - - 0 1', depth: 3).lines.first
      expect(line).to have_attributes(pv: ['b1h1'], score: have_attributes(cp: 19_999), tbhits: be_positive)
    end

    it 'keeps its options after an interrupted search' do
      engine.configure('SyzygyPath' => samples).analyse(start) { |info| break if info.depth > 1 }
      expect(engine.analyse('8/8/8/3k4/8/8/8/KR6 w - - 0 1', depth: 1).score.cp).to eq(19_999)
    end

    it 'searches as usual when a table is damaged' do
      Dir.mktmpdir do |folder|
        File.write(File.join(folder, 'KRvK.rtbw'), 'not a table')
        expect(engine.configure('SyzygyPath' => folder).play('7k/8/6K1/8/8/8/8/R7 w - - 0 1', depth: 2)).to eq('a1a8')
      end
    end

    { 'KBNvK' => '8/8/8/4k3/8/8/8/KBN5 w - - 0 1', 'KQvKR' => '8/8/8/3k4/3r4/8/8/KQ6 w - - 0 1',
      'KPvK' => '8/3k4/8/3K4/8/8/3P4/8 w - - 0 1', 'KvKBB' => 'kbb5/8/8/8/4K3/8/8/8 b - - 0 1' }.each do |name, fen|
      it "wins #{name} against the best defence", :corpus, :untyped do
        tables = PGN::Syzygy.open(corpus('syzygy'))
        engine.configure('SyzygyPath' => corpus('syzygy'))
        game = play_out(at(fen), depth: 2) { |now| tables.best_move(now) }
        expect([game.status, game.winner]).to eq([:checkmate, at(fen).player])
      end
    end
  end

  describe 'with a book' do
    include Books

    before { engine.configure('BookFile' => write_book('two  spaces.bin', [Books::START_KEY, 'h2h4', 1])) }

    it 'plays from it, and searches once it is out of it' do
      expect([engine.play(start, depth: 5), engine.play(start, time: 0.05)]).to eq(%w[h2h4 h2h4])
      expect(engine.play(PGN::Game.new(%w[f3 e5 g4]), depth: 2)).to eq('d8h4')
    end

    it 'analyses without it, unless the user turned it on' do
      expect([engine.analyse(start, depth: 5), engine.start(start, depth: 5).wait].map(&:best_move))
        .not_to include('h2h4')
      expect(engine.think(start, depth: 5)).to have_attributes(best_move: 'h2h4', strings: ['book move'])
      expect(engine.configure('OwnBook' => true).analyse(start, depth: 5).best_move).to eq('h2h4')
    end

    it 'leaves it alone when told to' do
      [{ 'OwnBook' => false }, { 'OwnBook' => true, 'UCI_AnalyseMode' => true },
       { 'UCI_AnalyseMode' => false, 'BookFile' => '' }].each do |options|
        expect(engine.configure(options).play(start, depth: 5)).not_to eq('h2h4')
      end
    end

    it 'refuses a book or tables that are not there, and keeps what it had' do
      expect { engine.configure('BookFile' => 'absent.bin') }.to raise_error(PGN::Error, /BookFile: .*absent\.bin/)
      expect { engine.configure('SyzygyPath' => '.') }.to raise_error(PGN::Error, /SyzygyPath: there are no tables/)
      expect(engine.play(start, depth: 5)).to eq('h2h4')
    end
  end

  describe 'in the process' do
    it 'starts no program, and lets other threads run' do
      shared = engine
      search = Thread.new { shared.analyse(start, depth: 99) }
      20.times { sleep 0.002 }
      expect([engine.pid, search.alive?]).to eq([nil, true])
      engine.stop until search.join(0.02)
    end

    it 'stops on Ctrl-C' do
      code = '$stdout.sync = true; trap(:INT) { raise Interrupt }; PGN::Engine.open do |engine|
                engine.analyse(PGN::Position.start, mate: 30) { |info| puts "searching" if info.depth == 1 }
              rescue Interrupt
                puts "then #{engine.play(PGN::Game.new(%w[f3 e5 g4]), depth: 2)}"
              end'
      IO.popen([RbConfig.ruby, '-I', File.join(CommandLine::ROOT, 'lib'), '-rpgn', '-e', code]) do |child|
        child.gets
        Process.kill(:INT, child.pid)
        expect(Timeout.timeout(30) { child.read }).to eq("then d8h4\n")
      end
    end
  end
end
