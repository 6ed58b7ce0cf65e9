# frozen_string_literal: true

RSpec.describe PGN::Engine, 'with XBoard' do
  context 'with Fairy-Max' do
    let(:engine) { described_class.open('fairymax', protocol: :xboard) }

    it_behaves_like 'an engine'
    it_behaves_like 'a solver of mates'

    after { engine.close }

    # Whether it crashes hangs on where its memory happens to lie, so one start shows little.
    it 'survives commands that it lacks before its first move' do
      moves = Array.new(12) do
        described_class.open('fairymax', protocol: :xboard) do |fresh|
          fresh.send_opponent_information(name: 'Toga', engine: true)
          fresh.play(PGN::FEN::INITIAL, depth: 1)
        end
      end
      expect(moves).to all(match(/\A[a-h][12][a-h][34]\z/))
    end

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

    it 'wakes an engine that has said nothing, and reads on only when more comes' do
      go = ruby('2.times { $stdin.gets }; puts "move e2e4"')
      expect(with_xboard(protover: nil, go:) { |engine| engine.play(start, depth: 1) }).to eq('e2e4')
    end

    it 'wakes a GNU Chess that needs many lines to start, and loses the request for its features' do
      protover = ruby('abort "overflow" if !@asked && Array.new(40) { $stdin.gets }.join.size > 80
                       puts @asked ? "feature myname=GNU setboard=1 done=1" : "Chess"
                       @asked = true')
      interpreter, *arguments = script(ScriptedEngines::XBOARD, protover:)
      File.symlink(interpreter, program = File.join(folder, 'gnuchess'))
      expect(described_class.open([program, *arguments], protocol: :xboard, &:name)).to eq('GNU')
    end

    it 'takes features that come late, and asks again in the way that they ask for' do
      features = ruby('sleep 2.3; puts "feature myname=Slow usermove=1 memory=1 done=1"')
      with_xboard(protover: features, e2e4: 'Error (unknown command): e2e4', go: 'move e7e5') do |engine|
        expect([engine.play(PGN::Game.new(['e4']), depth: 1), engine.name, engine.options.keys])
          .to eq(['e7e5', 'Slow', ['Hash']])
      end
      expect(board_commands.last).to eq('usermove e2e4')
    end

    it 'knows the name and options that came late without a search' do
      with_xboard(protover: ruby('sleep 0.6; puts "feature myname=Slow memory=1 done=1"'), timeout: 0.3) do |engine|
        eventually { engine.name == 'Slow' }
        expect([engine.name, engine.options.keys]).to eq(['Slow', ['Hash']])
        engine.kill
      end
    end

    it 'gives up on an engine that never finishes its features' do
      expect { with_xboard(protover: 'feature done=0', timeout: 2) { nil } }
        .to raise_error(described_class::LateError, /did not finish listing its features/)
    end

    it 'sends no clocks after time=0' do
      with_xboard(protover: 'feature time=0 done=1') { |engine| engine.play(start, clock: 60) }
      expect(heard.grep(/\A(level|time|otim)/)).to eq(['level 0 1:00 0'])
    end

    it 'starts a new process for each game after reuse=0' do
      with_xboard(protover: 'feature reuse=0 done=1', go: ruby('puts "move " + (@m ||= %w[e4 Nf3]).shift')) do |engine|
        [[], %w[e4 e5], []].each { |moves| engine.play(PGN::Game.new(moves), depth: 1) }
      end
      expect(heard.grep(/\A(xboard|new|go|quit)/)).to eq(%w[xboard new go go quit xboard new go quit])
      expect(survivors).to be_empty
    end

    it 'starts that process in new_game, where no clock runs' do
      with_xboard(protover: 'feature reuse=0 done=1') do |engine|
        engine.play(start, depth: 1)
        expect { engine.new_game }.to change(engine, :pid)
        expect { engine.play(start, depth: 1) }.not_to change(engine, :pid)
      end
    end

    it "keeps the fraction of the mover's increment, unless the engine refuses it" do
      level = ruby('puts "Error (bad parameter): " + line if line.include?(".")')
      with_xboard(level:) { |engine| engine.play(start, clock: { white: 5, black: 5, white_inc: 1.5 }) }
      expect(heard.grep(/\A(level|go)/)).to eq(['level 0 0:05 1.5', 'level 0 0:05 1', 'go'])
    end

    it 'keeps the time itself for an engine whose level does not undo st' do
      with_xboard(protover: 'feature myname="Fairy-Stockfish" done=1') do |engine|
        [{ clock: 60 }, { time: 5 }, { clock: 60 }].each { |limit| engine.play(start, **limit) }
      end
      expect(heard.grep(/\A(level|st) /)).to eq(['level 0 1:00 0', 'st 5', 'st 2'])
    end

    it 'names the opponent in each game, and gives the last moves with the result' do
      with_xboard(go: 'move g2g4') do |engine|
        engine.send_opponent_information(name: 'Toga', rating: 2800, engine: true, engine_rating: 1900)
        engine.play(PGN::Game.new(%w[f3 e5]), depth: 1)
        engine.send_game_result(PGN::Game.new(%w[f3 e5 g4 Qh4#])).send_game_result('1/2-1/2', "a}\nquit")
      end
      expect(heard.grep(/\A(new|name|rating|computer|result|usermove d8)/).drop(3))
        .to eq(['new', 'name Toga', 'rating 1900 2800', 'computer', 'usermove d8h4', 'result 0-1 {checkmate}',
                'result 1/2-1/2 {a) quit}'])
    end

    it 'passes on a draw offer and its acceptance, unless draw=0' do
      accepted = ['feature ping=1 done=1', 'feature ping=1 draw=0 done=1'].map do |protover|
        with_xboard(protover:, draw: 'offer draw') do |engine|
          [true, false].map { |draw_offered| engine.think(start, depth: 1, draw_offered:).draw_offered? }
        end
      end
      expect(accepted).to eq([[true, false], [false, false]])
    end

    it 'hears what comes straight after a move' do
      expect(answer('telluser Good game', 'move e2e4', 'Hint: c5', 'offer draw', 'resign'))
        .to have_attributes(best_move: 'e2e4', ponder_move: 'c7c5', draw_offered?: true, resigned?: true,
                            strings: ['Good game'])
    end

    it 'ponders by staying in the game' do
      with_xboard(usermove: ['4 50 0 9 d7d5', 'move g1f3']) do |engine|
        engine.play(start, clock: 60, ponder: true)
        expect(engine.think(PGN::Game.new(%w[e4 e5]), clock: 50, ponder: true))
          .to have_attributes(best_move: 'g1f3', score: nil)
      end
      expect(heard.drop_while { _1 != 'hard' }.grep_v(/\A(ping|post|level|otim)/))
        .to eq(['hard', 'time 6000', 'go', 'time 5000', 'usermove e7e5', 'easy', 'force', 'quit'])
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

    it 'takes no chatter for a move or a resignation' do
      expect(answer('move ordering 93%', 'resign threshold is 5', 'move e2e4'))
        .to have_attributes(best_move: 'e2e4', resigned?: false)
    end

    it 'reads mate scores' do
      mates = [100_003, -100_002, 100_000].map { |score| answer("5 #{score} 0 9 e2e4", 'move e2e4').score.mate }
      expect(mates).to eq([3, -2, 1])
    end

    describe "a mate in the engine's own convention" do
      let(:smothered) { '5r1k/6pp/7N/3Q4/8/8/6PP/6K1 w - - 0 1' }

      def scores(name, position, *lines)
        with_xboard(protover: %(feature myname="#{name}" setboard=1 done=1), go: [*lines, 'resign']) do |engine|
          engine.start(position, depth: 9).map { |info| info.score.to_s }
        end
      end

      it 'is proved from the line, and then known by its score' do
        lines = ['1 31997 0 9 Qg8+', '2 31997 0 9 1. Qg8+ <Rxg8> <Nf7#>', '3 31997 0 9 Qg8+', '4 31995 0 9 Qg8+']
        expect(scores('New', smothered, *lines)).to eq(%w[+319.97 #2 #2 +319.95])
        expect(scores('New', smothered, '1 -999997 0 9 Kh1 Rf1#')).to eq(['#-1'])
      end

      it 'is known at any length once two lengths are proved, and at none if they have one score' do
        expect(scores('New', smothered, '1 -31998 0 9 Kh1 Rf1#', '2 31997 0 9 Qg8+ Rxg8 Nf7#', '3 31991 0 9 Nf7+'))
          .to eq(%w[#-1 #2 #5])
        longer = '1 9999 0 9 Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#'
        expect(scores('New', smothered, longer, '2 9999 0 9 Qg8+ Rxg8 Nf7#', '3 9999 0 9 Nf7+')).to eq(%w[#4 #2 +99.99])
      end

      it "follows the line where a score in the protocol's range counts otherwise" do
        lines = ['1 100000 0 9 Qg8+ Rxg8 Nf7#', '2 100003 0 9 d5g8, f8g8, h6f7', '3 100003 0 9 Qg8+']
        expect(scores('New', smothered, *lines, '4 -100000 0 9 Kh1')).to eq(%w[#2 #2 #3 #-1])
      end

      it 'is not taken from a line whose score is small, or favours the loser' do
        expect(scores('New', smothered, '1 872 0 9 Qg8+ Rxg8 Nf7#', '2 9998 0 9 Kh1 Rf1#')).to eq(%w[+8.72 +99.98])
      end

      { 'Sjeng 11.2' => [999_996, -999_997], 'HoiChess' => [99_997, -99_998], 'Phalanx XXV' => [29_997, -29_998] }
        .each do |name, (win, loss)|
        it "needs no line from #{name}" do
          lines = ["1 #{win} 0 9 Qd5-g8", "2 #{loss} 0 9 Kg1-h1"]
          with_xboard(protover: %(feature myname="#{name}" setboard=1 done=1), go: [*lines, 'resign']) do |engine|
            mates = []
            engine.think(smothered, depth: 9) { |info| mates << info.score.mate }
            expect(mates).to eq([2, -1])
          end
        end
      end
    end

    describe 'analysis mode' do
      let(:protover) { 'feature ping=1 analyze=1 done=1' }
      let(:analyze) { ['1 30 0 20 d2d4', '2 31 0 40 d2d4', '3 32 0 80 c2c4'] }

      it 'gives the score of a position where the engine plays from its book' do
        with_xboard(protover:, analyze:, go: ['0 0 0 0 (e4 64%)', 'move e2e4']) do |engine|
          expect(engine.analyse(start, depth: 2)).to have_attributes(best_move: 'd2d4', score: PGN::Score.new(cp: 31))
          expect(engine.play(start, depth: 2)).to eq('e2e4')
        end
      end

      it 'leaves the book move if it is refused' do
        with_xboard(protover:, analyze: 'Error (unknown command): analyze', go: 'move e2e4') do |engine|
          expect(engine.analyse(start, depth: 2)).to have_attributes(best_move: 'e2e4', score: nil)
        end
      end

      it 'keeps a fraction of a second for an engine that has once thought on through ?' do
        with_xboard(protover:, analyze:, go: '1 7 0 20 e2e4') do |engine|
          expect(Array.new(2) { engine.play(start, time: 0.01) }).to match(['e2e4', /\A[cd]2/])
        end
        expect(heard.grep(/\A(go|analyze|exit)/)).to eq(%w[go analyze exit])
      end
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

    it 'does not take the result of one game for a resignation in the next, where there is no ping' do
      go = ruby('puts @mate ? "move d8h4" : "move e2e4"; (sleep 0.2; puts "0-1 {Mate}") if @mate')
      with_xboard(protover: 'feature done=1', g2g4: ruby('@mate = true'), new: ruby('@mate = false'), go:) do |engine|
        expect([PGN::Game.new(%w[f3 e5 g4]), start].map { engine.play(_1, depth: 1) }).to eq(%w[d8h4 e2e4])
      end
    end

    it 'leaves out the past up to a draw that was not claimed' do
      with_xboard do |engine|
        engine.play(PGN::Game.new(%w[Nf3 Nf6 Ng1 Ng8] * 2), depth: 1)
        engine.play('4k3/8/8/8/8/8/4P3/4K3 w - - 120 90', depth: 1)
      end
      expect(board_commands.grep_v('new'))
        .to eq(['setboard rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1',
                *%w[g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8].map { "usermove #{_1}" },
                'setboard 4k3/8/8/8/8/8/4P3/4K3 w - - 99 90'])
    end

    it 'does not ask about a position where nobody can mate' do
      expect(with_xboard { |engine| engine.analyse('4k3/8/8/8/8/8/8/4KN2 w - - 0 1', depth: 5, moves: ['Ne3']) })
        .to have_attributes(best_move: 'f1e3', score: PGN::Score.new(cp: 0), draw_offered?: true)
      expect(heard).not_to include('go')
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
