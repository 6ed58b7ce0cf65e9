# frozen_string_literal: true

RSpec.describe PGN::Engine, 'with XBoard' do
  context 'with Fairy-Max' do
    let(:engine) { described_class.open('fairymax', protocol: :xboard) }

    it_behaves_like 'an engine'
    it_behaves_like 'a solver of mates'

    after { engine.close }

    it 'ranks a promotion once' do
      lines = engine.analyse('7k/P7/8/8/8/8/8/K7 w - - 0 1', depth: 2, multipv: 9).lines
      expect(lines.map { |line| line.pv.first }).to contain_exactly('a7a8q', 'a1a2', 'a1b1', 'a1b2')
    end

    it 'has no Chess960' do
      expect { engine.play(PGN::Position.chess960(0), depth: 1) }.to raise_error(PGN::EngineError, /Chess960/)
    end
  end

  context 'with a script' do
    include ScriptedEngines

    let(:start) { PGN::Position.start }

    def answer(*lines) = with_xboard(go: lines) { |engine| engine.analyse(start, depth: 9) }

    def board_commands = heard.grep(/\A(new|variant|setboard|usermove)/)

    it 'goes on with an engine that lists no features' do
      expect(with_xboard(protover: 'Unknown command') { |engine| engine.play(start, depth: 1) }).to eq('e2e4')
    end

    it 'needs neither done=1 nor ping' do
      move = with_xboard(protover: 'feature san=1', timeout: 1) { |engine| engine.play(start, depth: 1) }
      expect(move).to eq('e2e4')
      expect(heard).to include('rejected san')
    end

    it 'reads and sets options' do
      features = ['feature memory=1 smp=1 option="Own Book -check 1" option="Style -combo Calm /// *Very Wild"',
                  'feature option="Margin -slider 5 0 9" option="Log -file a b" option="Clear -button" ping=1 done=1']
      with_xboard(protover: features) do |engine|
        expect(engine.options.transform_values(&:default))
          .to eq('Hash' => nil, 'Threads' => 1, 'Own Book' => true, 'Style' => 'Very Wild', 'Margin' => 5,
                 'Log' => 'a b', 'Clear' => nil)
        engine.configure(hash: 32, threads: 2, 'own book' => false, style: 'calm', clear: true)
      end
      expect(heard).to include('memory 32', 'cores 2', 'option Own Book=0', 'option Style=Calm', 'option Clear')
    end

    it 'spells each limit' do
      with_xboard do |engine|
        engine.play(start, time: 0.25, depth: 4)
        engine.play(start, clock: { white: 65, black: 30, increment: 2, moves_to_go: 12 })
      end
      expect(heard.grep(/\A(st|sd|level|time|otim) /))
        .to eq(['st 1', 'time 25', 'otim 25', 'sd 4', 'level 12 1:05 2', 'time 6500', 'otim 3000', 'sd 60'])
    end

    it 'sends only the new moves of a game that goes on' do
      with_xboard(go: ruby('puts "move " + (@moves ||= %w[e4 Nf3 e4]).shift')) do |engine|
        [[], %w[e4 e5], %w[d4 d5]].each { |moves| engine.play(PGN::Game.new(moves), depth: 1) }
      end
      expect(board_commands).to eq(['new', 'usermove e7e5', 'new', 'usermove d2d4', 'usermove d7d5'])
    end

    it 'plays Chess960, where castling is O-O' do
      position = PGN::Position.from_fen('5kr1/8/8/8/8/8/8/1RK5 w Qk - 0 1', chess960: true)
      features = 'feature setboard=1 usermove=1 ping=1 variants="normal,fischerandom" done=1'
      move = with_xboard(protover: features, go: 'move O-O') do |engine|
        engine.play(PGN::Game.from_position(position).push('O-O-O'), depth: 1)
      end
      expect(move).to eq('f8g8')
      expect(board_commands).to eq(['new', 'variant fischerandom', "setboard #{position.fen}", 'usermove O-O-O'])
    end

    it 'reads a line in SAN, with numbers and remarks' do
      expect(answer("9. -31 150 4000 12 800 0\t1. e4 e5 2.Nf3 (book) 2... Nc6 <HT>", 'move e4').lines)
        .to match([have_attributes(depth: 9, score: PGN::Score.new(cp: -31), time: 1.5, nodes: 4000,
                                   pv: %w[e2e4 e7e5 g1f3 b8c6])])
    end

    it 'reads mate scores' do
      mates = [100_003, -100_002, 100_000].map { |score| answer("5 #{score} 0 9 e2e4", 'move e2e4').score.mate }
      expect(mates).to eq([3, -2, 1])
    end

    ['resign', '0-1 {White resigns}'].each do |line|
      it "takes '#{line}' for resignation" do
        expect(answer('3 -900 0 9 e2e4', line)).to have_attributes(best_move: nil, resigned?: true, depth: 3)
      end
    end

    it 'takes the last line of an engine that claims a draw instead of moving' do
      expect(answer('3 0 0 9 d2d4', '1/2-1/2 {Repetition}').best_move).to eq('d2d4')
    end

    it 'does not take a late resignation for the next answer' do
      moves = with_xboard(go: ['move e2e4', 'resign']) { |engine| Array.new(2) { engine.play(start, depth: 1) } }
      expect(moves).to eq(%w[e2e4 e2e4])
    end

    it 'asks for the move when the time is up' do
      expect(with_xboard(go: nil, '?': 'move d2d4') { |engine| engine.play(start, time: 0.01) }).to eq('d2d4')
    end

    it 'kills an engine that overruns its time' do
      expect { with_xboard(go: nil, timeout: 1) { |engine| engine.play(start, time: 0.01) } }
        .to raise_error(PGN::EngineError, /still searching/)
      expect(survivors).to be_empty
    end

    it 'fails when the engine refuses a move' do
      expect { with_xboard(usermove: 'Illegal move: e2e4') { |engine| engine.play(PGN::Game.new(['e4']), depth: 1) } }
        .to raise_error(PGN::EngineError, /refused a legal move.*Illegal move: e2e4/m)
    end

    it 'carries on when the engine calls an unknown command an illegal move' do
      replies = { easy: 'Illegal move: easy', otim: 'Illegal move (no matching move): otim 100' }
      expect(with_xboard(**replies) { |engine| engine.play(start, depth: 1) }).to eq('e2e4')
    end

    it 'cannot narrow the moves of an engine without exclude' do
      expect { with_xboard { |engine| engine.play(start, depth: 1, moves: ['a3']) } }
        .to raise_error(PGN::EngineError, /cannot search only some moves/)
    end
  end
end
