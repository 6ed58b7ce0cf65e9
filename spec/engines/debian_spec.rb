# frozen_string_literal: true

require 'timeout'

RSpec.describe "Debian's engines", :engines do
  include ScriptedEngines

  let(:start) { PGN::Position.start }
  let(:quiet) { PGN::Position.from_fen('r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - - 0 8') }
  let(:smothered) { '5r1k/6pp/7N/3Q4/8/8/6PP/6K1 w - - 0 1' }

  {
    'stockfish' => :uci, 'toga2' => :uci, 'glaurung' => :uci, 'gnuchess --uci' => :uci,
    'gnuchess --xboard' => :xboard, 'fairymax' => :xboard, 'phalanx' => :xboard, 'sjeng' => :xboard,
    'hoichess' => :xboard
  }.each do |command, protocol|
    context "with #{command}" do
      let(:log) { [] }

      # Engines write logs, and what they learn, to their working folder and their home. Sjeng ignores HOME.
      let(:engine) do
        PGN::Engine.open(command.split, protocol:, chdir: folder, env: { HOME: folder }, logger: log, timeout: 30)
                   .then { |engine| engine.options['Threads'] ? engine.configure(threads: 1) : engine }
      end

      around { |example| Timeout.timeout(120) { example.run } }

      # The log names each process, those that a restart replaced too.
      after do
        engine.close
        expect(log.map(&:to_i).uniq.select { |pid| running?(pid) }).to be_empty
      end

      it 'keeps to each kind of limit', :aggregate_failures do
        expect(engine.analyse(start, depth: 4)).to have_attributes(depth: 4, score: have_attributes(cp: -100..150))
        expect(engine.analyse(start, nodes: 5000).nodes).to be_between(100, 100_000)
        expect(engine.analyse('8/8/4k3/8/8/4K3/4P3/8 w - - 0 1', mate: 1).score).not_to be_mate
        [{ time: 0.1 }, { clock: 2 }].each do |limit|
          expect(quiet.legal_moves).to include(engine.play(quiet, **limit))
        end
      end

      it 'gives the right mates, and the score of the mover', :aggregate_failures do
        [{ mate: 2 }, { depth: 6 }, { nodes: 200_000 }].each do |limit|
          expect(engine.analyse(smothered, **limit))
            .to have_attributes(best_move: 'd5g8', score: PGN::Score.new(mate: 2))
        end
        expect(engine.analyse('7k/8/6K1/8/8/8/8/R7 b - - 0 1', depth: 10).score.mate).to eq(-1)
        expect(engine.analyse('3qk3/pp6/8/8/8/8/PP6/4K3 b - - 0 1', depth: 3).score.cp).to be > 500
      end

      it 'searches on where a draw could be claimed, or nobody can mate' do
        shuffle = %w[Nf3 Nf6 Ng1 Ng8] * 2
        games = [shuffle, [*shuffle, 'e4']].map { |moves| PGN::Game.new(moves) }
        [*games, '4k3/8/8/8/8/8/8/R3K3 w - - 100 90', '4k3/8/8/8/8/8/8/4K3 b - - 0 1'].each do |subject|
          expect(engine.analyse(subject, depth: 3)).to have_attributes(best_move: String, score: PGN::Score)
        end
      end

      it 'stops, at once or later, and answers the next question' do
        searches = [engine.start(quiet).stop, engine.start(quiet).tap(&:first).stop]
        expect(quiet.legal_moves).to include(*searches.map { |search| search.wait.best_move })
        engine.analyse(quiet, depth: 50) { |info| break info }
        expect(engine.ping.play(smothered, depth: 6)).to eq('d5g8')
      end

      it 'plays a short game on the clock, and ponders' do
        game = PGN::Game.new(%w[a3 h6 h3 a6])
        engine.send_opponent_information(name: 'pgn2', rating: 2000, engine: true)
        PGN::Engine.open do |opponent|
          6.times do |turn|
            answer = engine.think(game, clock: { white: 3 - (turn * 0.1), black: 3, increment: 0.1 }, ponder: true)
            game.push(answer.best_move)
            game.push((answer.ponder_move if turn.even?) || opponent.play(game, depth: 2)) unless game.over?
            break if game.over?
          end
        end
        expect(game.over? || game.moves.size == 16).to be(true)
        expect(engine.send_game_result(game)).not_to be_pondering
      end
    end
  end
end
