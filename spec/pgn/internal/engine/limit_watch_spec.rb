# frozen_string_literal: true

RSpec.describe PGN::Engine, 'with an engine that ignores a limit' do
  include ScriptedEngines

  let(:start) { PGN::Position.start }

  context 'with UCI' do
    let(:deaf) do
      { go: ['info depth 2 nodes 900 score cp 1 pv e2e4', 'info depth 3 nodes 9000 score cp 2 pv d2d4',
             'info depth 4 nodes 90000 score mate 3 pv c2c4'], stop: 'bestmove c2c4' }
    end

    { { depth: 1 } => 'e2e4', { depth: 3 } => 'd2d4', { nodes: 5000 } => 'd2d4', { mate: 3 } => 'c2c4',
      { time: 0.01 } => 'c2c4', { clock: 0.01 } => 'c2c4' }.each do |limit, move|
      it "ends a search by #{limit} with the line at that limit" do
        expect(with_uci(**deaf) { |engine| engine.analyse(start, **limit) })
          .to have_attributes(best_move: move, pv: [move])
      end
    end

    it "keeps the engine's own choice when it keeps to the limit" do
      lines = ['info depth 3 nodes 5003 score cp 2 pv d2d4', 'info depth 3 nodes 5090 score cp 2 pv d2d4']
      expect(with_uci(go: [*lines, 'bestmove a2a3']) { |engine| engine.play(start, nodes: 5000) }).to eq('a2a3')
    end

    { 'info depth N' => nil, 'info depth N score cp N' => 4, "info depth N\ninfo score cp N pv e2e4" => 4 }
      .each do |form, cp|
      it "keeps to the depth from lines such as #{form.inspect}" do
        go = (1..6).map { |depth| form.gsub('N', depth.to_s) }
        analysis = with_uci(go:, stop: 'bestmove e2e4') { |engine| engine.analyse(start, depth: 4) }
        expect([analysis.best_move, analysis.score&.cp]).to eq(['e2e4', cp])
      end
    end

    it 'restarts an engine that searches on through the stop, and keeps the line at the limit' do
      with_uci(**deaf, stop: nil) do |engine|
        expect(Array.new(2) { engine.play(start, depth: 3) }).to eq(%w[d2d4 d2d4])
      end
      expect(survivors).to be_empty
    end

    { 'depth 2 score cp 2' => { depth: 2 }, 'depth 3 score mate 2' => { depth: 9 },
      'depth 1 nodes 4000 score cp 2' => { nodes: 5000 } }.each do |line, limit|
      it "stops an engine that waits after '#{line}' under #{limit}" do
        expect(with_uci(go: "info #{line} pv d2d4", stop: 'bestmove d2d4', timeout: 1) { _1.play(start, **limit) })
          .to eq('d2d4')
      end
    end

    it 'lets an engine be silent while it is short of its limits' do
      go = ruby('puts "info depth 1 nodes 20 score cp 1 pv e2e4"; sleep 1.3; puts "bestmove d2d4"')
      with_uci(go:, timeout: 1) { |engine| engine.play(start, depth: 2, nodes: 10**12) }
      expect(heard).not_to include('stop')
    end

    it 'asks for one ply when the nodes run out before there is a move' do
      go = ruby('puts line.include?("nodes") ? "bestmove (none)" : "bestmove d2d4"')
      expect(with_uci(go:) { |engine| engine.play(start, nodes: 1, moves: %w[d4]) }).to eq('d2d4')
      expect(heard.grep(/\Ago/).last).to eq('go depth 1 searchmoves d2d4')
    end

    it 'says so when there is nothing to go by, and stays usable' do
      with_uci(go: 'info depth 1 score cp 1 pv e2e4', stop: 'bestmove e2e4', timeout: 1) do |engine|
        expect { engine.analyse(start, nodes: 5000) }
          .to raise_error(PGN::EngineError, /Script has neither moved nor reported its node count/)
        expect(engine.play(start, time: 0.01)).to eq('e2e4')
      end
    end

    it 'writes again when the stop lies unseen in its buffer' do
      isready = ruby('puts "bestmove d2d4" if @stopped; @stopped = false; puts "readyok"')
      expect(with_uci(go: nil, stop: ruby('@stopped = true'), isready:) { _1.start(start).stop.wait.best_move })
        .to eq('d2d4')
    end

    it 'goes on when the engine drops what is written while it searches' do
      stop = ruby('$stdin.gets; puts "bestmove d2d4"')
      with_uci(go: nil, stop:) do |engine|
        expect(Array.new(2) { engine.start(start).stop.wait.best_move }).to eq(%w[d2d4 d2d4])
      end
    end
  end

  context 'with XBoard' do
    let(:go) { ['3 1 0 900 e2e4', '4 2 0 9000 d2d4', '5 3 0 90000 c2c4'] }

    ['Illegal move: sd 4', 'Invalid move: sd 4', 'Error (unknown command): sd'].each do |refusal|
      it "keeps to the depth after '#{refusal}', and does not ask again" do
        with_xboard(go:, sd: refusal, '?': 'move c2c4') do |engine|
          expect(Array.new(2) { engine.analyse(start, depth: 4) })
            .to all(have_attributes(best_move: 'd2d4', depth: 4))
        end
        expect(heard.grep(/\Asd/)).to eq(['sd 4'])
      end
    end

    it 'says so when there is nothing to go by' do
      expect { with_xboard(go: nil, sd: 'Illegal move: sd 4', timeout: 1) { |engine| engine.play(start, depth: 4) } }
        .to raise_error(PGN::EngineError, /neither moved nor reported its depth/)
      expect(survivors).to be_empty
    end
  end
end
