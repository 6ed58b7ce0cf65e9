# frozen_string_literal: true

RSpec.describe PGN::Engine, 'with UCI' do
  context 'with Stockfish' do
    let(:engine) { described_class.open('stockfish') }

    it_behaves_like 'an engine'
    it_behaves_like 'a solver of mates'

    after { engine.close }

    it 'switches Chess960 on and off' do
      fen = '4rkr1/4p1p1/8/8/8/8/4P2P/4K2R w K - 0 1'
      castle = ->(position) { engine.play(position, depth: 2, moves: ['O-O']) }
      expect([true, false].map { |chess960| castle.call(PGN::Position.from_fen(fen, chess960:)) }).to eq(%w[e1h1 e1g1])
    end

    it 'sees a repetition' do
      game = PGN::Game.from_position(PGN::Position.from_fen('7k/8/8/8/8/8/q7/6NK w - - 0 1'))
      %w[Nf3 Kg8 Ng1 Kh8 Nf3 Kg8 Ng1 Kh8].each { |move| game.push(move) }
      expect(engine.analyse(game, depth: 4, moves: ['Nf3']).score.cp.abs).to be < 10
      expect(engine.analyse(game.current_position, depth: 4, moves: ['Nf3']).score.to_cp).to be < -200
    end
  end

  context 'with a script' do
    include ScriptedEngines

    let(:start) { PGN::Position.start }

    def answer(*lines, subject: start, **keywords)
      with_uci(go: lines) { |engine| engine.analyse(subject, depth: 9, **keywords) }
    end

    describe 'options' do
      let(:greeting) do
        ['option name Play Style type combo default Solid var Solid var Very Risky',
         'option name Contempt type spin default -5 min -100 max 100', 'option name Clear Hash type button',
         'option name Ponder type check default true', 'option name Log type string default min max.txt', 'uciok']
      end

      it 'reads their types, defaults and ranges' do
        expect(with_uci(uci: greeting, &:options)).to match(
          'Play Style' => have_attributes(type: :combo, default: 'Solid', choices: ['Solid', 'Very Risky']),
          'Contempt' => have_attributes(type: :spin, default: -5, min: -100, max: 100),
          'Clear Hash' => have_attributes(type: :button), 'Ponder' => have_attributes(type: :check, default: true),
          'Log' => have_attributes(type: :string, default: 'min max.txt')
        )
      end

      it "sends them in the engine's spelling" do
        values = { 'play style' => 'very risky', contempt: '-7', 'CLEAR HASH' => nil, 'ponder' => false }
        with_uci(uci: greeting) { |engine| engine.configure(values) }
        expect(heard.grep(/\Asetoption/))
          .to eq(['setoption name Play Style value Very Risky', 'setoption name Contempt value -7',
                  'setoption name Clear Hash', 'setoption name Ponder value false'])
      end

      it 'spells an empty string' do
        with_uci(uci: greeting) { |engine| engine.configure('Log' => '') }
        expect(heard).to include('setoption name Log value <empty>')
      end

      it 'sends none if one is wrong, and never a line break' do
        with_uci(uci: greeting) do |engine|
          [{ 'Log' => "a\nquit" }, { 'Log' => "a\rquit" }, { "Log\nquit" => 'a' }, { 'Log' => nil },
           { 'Ponder' => 'x' }, { 'Play Style' => 'Wild' }, { 'Contempt' => 1.5 }].each do |wrong|
            expect { engine.configure({ 'Clear Hash' => true, **wrong }) }.to raise_error(PGN::InvalidArgumentError)
          end
        end
        expect(heard.grep_v('isready')).to eq(%w[uci quit])
      end
    end

    describe 'modes' do
      let(:greeting) do
        ['option name OwnBook type check default true', 'option name Ponder type check default true',
         'option name UCI_AnalyseMode type check default false', 'uciok']
      end

      def settings = heard.grep(/\A(setoption|go)/).map { |line| line.sub('setoption name ', '').sub('value ', '') }

      it 'analyses without book or pondering, and plays with the book' do
        with_uci(uci: greeting) { |engine| %i[analyse play].each { |way| engine.public_send(way, start, depth: 1) } }
        expect(settings).to eq(['UCI_AnalyseMode true', 'OwnBook false', 'Ponder false', 'go depth 1',
                                'UCI_AnalyseMode false', 'OwnBook true', 'go depth 1'])
      end

      it 'leaves what the user chose' do
        with_uci(uci: greeting) do |engine|
          engine.configure(ownbook: true, ponder: true, uci_analysemode: false).analyse(start, depth: 1)
        end
        expect(settings).to eq(['OwnBook true', 'Ponder true', 'UCI_AnalyseMode false', 'go depth 1'])
      end
    end

    describe 'what it sends' do
      it 'gives each side its increment, and takes a clock just below zero as zero' do
        with_uci { |engine| engine.play(start, clock: { white: 5, black: -0.2, increment: 2, black_inc: 0.5 }) }
        expect(heard).to include('go wtime 5000 btime 1 winc 2000 binc 500')
      end

      it 'names the opponent on one line, to an engine that wants to know' do
        [ScriptedEngines::UCI[:uci], ['option name UCI_Opponent type string', 'uciok']].each do |uci|
          with_uci(uci:) do |engine|
            engine.send_opponent_information(name: "Tal\nquit", title: 'GM', rating: 2705)
            engine.send_opponent_information(name: 'Toga', engine: true).send_game_result('1-0')
          end
        end
        expect(heard.grep(/Opponent|result/)).to eq(['setoption name UCI_Opponent value GM 2705 human Tal quit',
                                                     'setoption name UCI_Opponent value none none computer Toga'])
      end

      it 'puts off registration, once' do
        with_uci(isready: ['registration error', 'readyok'], &:ping)
        expect(heard.grep(/register/)).to eq(['register later'])
      end

      it 'spells each limit' do
        with_uci do |engine|
          engine.analyse(start, depth: 3, nodes: 500, mate: 2, time: 0.25, moves: %w[e4 Nf3])
          engine.play(start, clock: { white: 60, black: 30.5, increment: 2, moves_to_go: 12 })
          engine.play(start, time: 0.00001)
          engine.analyse(start) { nil }
        end
        expect(heard.grep(/\Ago/))
          .to eq(['go depth 3 nodes 500 mate 2 movetime 250 searchmoves e2e4 g1f3',
                  'go wtime 60000 btime 30500 winc 2000 binc 2000 movestogo 12', 'go movetime 1', 'go infinite'])
      end

      it 'sends a game with its moves, and a FEN in place of a null move' do
        with_uci(go: 'bestmove a2a3') do |engine|
          [%w[e4 e5], %w[e4 -- d4 d6]].each { |moves| engine.play(PGN::Game.new(moves), depth: 1) }
        end
        expect(heard.grep(/\Aposition/))
          .to eq(['position startpos moves e2e4 e7e5',
                  'position fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4 d7d6'])
      end

      it 'refuses Chess960 to an engine without it' do
        expect { answer(subject: PGN::Position.chess960(0)) }.to raise_error(PGN::EngineError, /cannot play Chess960/)
      end
    end

    describe 'what it reads' do
      it 'reads every field, and skips unknown ones' do
        line = 'info depth 7 mood happy seldepth 9 score cp -31 wdl 10 900 90 nodes 1200 nps 600 ebf 1.5 time 2000 ' \
               'hashfull 3 tbhits 4 pv e2e4 e7e5 sparkle 3 string depth 99'
        expect(answer(line, 'bestmove e2e4 ponder e7e5').lines.map(&:to_h))
          .to eq([{ score: PGN::Score.new(cp: -31), bound: nil, pv: %w[e2e4 e7e5], multipv: 1, depth: 7, seldepth: 9,
                    nodes: 1200, nps: 600, time: 2.0, hashfull: 3, tbhits: 4, wdl: [10, 900, 90] }])
      end

      it 'skips unknown words before a command' do
        go = ['joho info depth 1 score cp 5 pv d2d4', 'no bestmove yet', 'info string bestmove a2a3', '> bestmove d2d4']
        expect(with_uci(uci: 'Hello uciok', isready: '> readyok now', go:) { |engine| engine.analyse(start, depth: 1) })
          .to have_attributes(best_move: 'd2d4', score: PGN::Score.new(cp: 5))
      end

      it 'reads a line in SAN, or with dashes' do
        expect(answer('info score cp 5 pv e2-e4 d5 exd5 Ng8-f6 Bb5+ depth 5', 'bestmove e2-e4'))
          .to have_attributes(pv: %w[e2e4 d7d5 e4d5 g8f6 f1b5], depth: 5)
      end

      it 'keeps the score through lines that have none' do
        noise = ['info depth 3 currmove d2d4', 'info string score cp 999', 'info score cp', 'info score mate x', 'info']
        expect(answer('info depth 2 score cp 20 pv e2e4', *noise, 'bestmove e2e4'))
          .to have_attributes(score: PGN::Score.new(cp: 20), depth: 2, pv: ['e2e4'])
      end

      it 'joins a score and moves that come on separate lines, in either order' do
        ['info score cp 5', 'info pv e2e4 e7e5'].permutation do |lines|
          expect(answer(*lines, 'bestmove e2e4')).to have_attributes(score: PGN::Score.new(cp: 5), pv: %w[e2e4 e7e5])
        end
      end

      it 'keeps every rank of lines that have no moves' do
        lines = answer('info multipv 1 score cp 5', 'info multipv 2 score cp 3', 'bestmove e2e4').lines
        expect(lines.map { |line| line.score.cp }).to eq([5, 3])
      end

      it 'has no score when the engine gives none' do
        expect(answer('bestmove e2e4')).to have_attributes(best_move: 'e2e4', score: nil, lines: [], pv: [])
      end

      it 'prefers an exact score to a later bound, unless the bound is for the move played' do
        lines = ['info depth 2 score cp 20 pv e2e4', 'info depth 3 score cp 90 lowerbound pv d2d4']
        expect(answer(*lines, 'bestmove e2e4').lines.first).to have_attributes(depth: 2, bound: nil)
        expect(answer(*lines, 'bestmove d2d4').lines.first).to have_attributes(depth: 3, bound: :lower)
      end

      it 'reads mate 0 and a missing move' do
        expect(answer('info depth 0 score mate 0', 'bestmove (none)'))
          .to have_attributes(best_move: nil, score: PGN::Score.new(mate: 0))
      end

      it 'proves a mate that comes in centipawns or as mate 0 from its line' do
        mate = 'pv d5g8 f8g8 h6f7'
        lines = { "cp 29997 #{mate}" => '#2', 'cp -29998 pv g1h1 f8f1' => '#-1', "mate 0 #{mate}" => '#2',
                  "cp 19990 tbhits 3 #{mate}" => '+199.90', "cp 29997 lowerbound #{mate}" => '+299.97',
                  "cp 900 #{mate}" => '+9.00', "cp -29997 #{mate}" => '-299.97', 'cp 29997 pv d5g8' => '+299.97' }
        scores = []
        with_uci(go: [*lines.keys.map { "info score #{_1}" }, 'bestmove d5g8']) do |engine|
          engine.analyse('5r1k/6pp/7N/3Q4/8/8/6PP/6K1 w - - 0 1', depth: 9) { |info| scores << info.score.to_s }
        end
        expect(scores).to eq(lines.values)
      end

      it 'refuses a1a1, and plays no missing move' do
        expect { answer('bestmove a1a1') }.to raise_error(described_class::IllegalReplyError, /illegal move a1a1/)
        %i[play think].each do |question|
          expect { with_uci(go: 'bestmove 0000') { |engine| engine.public_send(question, start, depth: 1) } }
            .to raise_error(described_class::IllegalReplyError, /gave no move/)
        end
      end

      ['mate 99999999999', "mate -#{'9' * 30}", 'cp 99999999999', 'mate 0'].each do |score|
        it "refuses to analyse with the score #{score}, but plays on without it" do
          with_uci(go: ['info depth 1 score cp 5 pv e2e4', "info score #{score} pv e2e4", 'bestmove e2e4']) do |engine|
            expect { engine.analyse(start, depth: 9) }.to raise_error(PGN::EngineError, /impossible score/)
            expect(engine.think(start, depth: 9)).to have_attributes(best_move: 'e2e4', score: nil)
          end
        end
      end

      it 'forgives an impossible score that is taken back' do
        expect(answer('info score mate 32000', 'info score cp 5 pv e2e4', 'bestmove e2e4').score.cp).to eq(5)
      end

      it 'takes the ponder move if it is legal, or else from the line' do
        replies = ['ponder c7c5', 'ponder e2e4', ''].map do |ending|
          answer('info score cp 5 pv e2e4 e7e5', "bestmove e2e4 #{ending}").ponder_move
        end
        expect(replies).to eq(%w[c7c5 e7e5 e7e5])
      end

      it 'keeps remarks, and shows them with the next line' do
        lines = ['info string NNUE  on', 'info depth 1 score cp 1 string pv d2d4', 'info depth 2 score cp 2']
        shown = []
        analysis = with_uci(go: [*lines, 'bestmove e2e4']) { |engine| engine.analyse(start) { shown << _1.string } }
        expect([analysis.strings, shown]).to eq([['NNUE  on', 'pv d2d4'], ["NNUE  on\npv d2d4", nil]])
      end

      it 'reads lines that end in CR alone' do
        expect(with_uci(uci: ruby('print "id name Old\ruciok\r"'), &:name)).to eq('Old')
      end

      it 'refuses a move from outside those given' do
        expect { answer('bestmove e2e4', moves: ['d4']) }.to raise_error(PGN::EngineError, /only some moves/)
      end

      it 'cuts a line at its first illegal move' do
        expect(answer('info score cp 1 pv e2e4 e7e5 e4e5 g8f6', 'bestmove e2e4').pv).to eq(%w[e2e4 e7e5])
      end
    end

    describe 'an interrupted search' do
      let(:go) { ruby('puts line.include?("infinite") ? "info depth 1 score cp 1 pv e2e4" : "bestmove d2d4"') }

      def next_answer(engine)
        engine.analyse(start) { |info| break info }
        engine.analyse(start, depth: 1)
      end

      it 'does not answer the next question with its late move' do
        late = ruby('Thread.new { sleep 0.3; puts "info score cp 99 pv e2e4", "bestmove e2e4" }')
        expect(with_uci(go:, stop: late) { next_answer(_1) }).to have_attributes(best_move: 'd2d4', score: nil)
      end

      it 'is ended by a restart, with the same options, if its move never comes' do
        expect(with_uci(go:, timeout: 1) { next_answer(_1.configure('Hash' => 2)) }.best_move).to eq('d2d4')
        expect(heard.grep(/\Auci|Hash/)).to eq(['uci', 'setoption name Hash value 2'] * 2)
        expect(survivors).to be_empty
      end

      it 'fails when it was to return a move' do
        expect { with_uci(go:, timeout: 1) { |engine| engine.analyse(start) { :stop } } }
          .to raise_error(PGN::EngineError, /still searching/)
      end
    end
  end
end
