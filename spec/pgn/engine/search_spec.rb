# frozen_string_literal: true

RSpec.describe PGN::Engine::Search do
  include ScriptedEngines

  let(:start) { PGN::Position.start }
  let(:endless) { { go: ['info string hello', 'info depth 1 score cp 7 pv e2e4'], stop: 'bestmove e2e4' } }

  it 'gives every reader all the lines' do
    with_uci(**endless) do |engine|
      search = engine.start(start)
      readers = Array.new(2) { Thread.new { search.map(&:depth) } }
      expect([search.each.next.depth, search.strings]).to eq([1, ['hello']])
      search.stop
      expect(readers.map(&:value)).to eq([[1], [1]])
    end
  end

  it 'is stopped on leaving its block' do
    expect(with_uci(**endless) { |engine| engine.start(start, &:itself).wait.best_move }).to eq('e2e4')
  end

  it 'still has its answer after the engine closes' do
    expect(with_uci(**endless) { |engine| engine.start(start) }.wait.best_move).to eq('e2e4')
    expect(heard.last).to eq('quit')
  end

  it 'is not disturbed by a ping' do
    with_uci(**endless) do |engine|
      search = engine.start(start).tap(&:first)
      engine.ping
      expect(search).not_to be_done
    end
  end

  it 'can be stopped from a signal handler' do
    with_uci(**endless) do |engine|
      search = engine.start(start)
      previous = trap(:USR1) { engine.stop }
      Process.kill(:USR1, Process.pid)
      expect(search.wait.best_move).to eq('e2e4')
    ensure
      trap(:USR1, previous)
    end
  end

  it "raises the engine's failure to whoever reads or waits" do
    with_uci(go: ruby('exit 3')) do |engine|
      search = engine.start(start)
      %i[to_a wait].each { |way| expect { search.public_send(way) }.to raise_error(PGN::EngineError, /status 3/) }
    end
  end

  it 'refuses a wrong question, or a closed engine, at once' do
    closed = with_uci do |engine|
      expect { engine.start(start, depth: 0) }.to raise_error(PGN::InvalidArgumentError)
      engine
    end
    expect { closed.start(start) }.to raise_error(PGN::EngineError, /closed/)
  end

  it 'ends by itself in a checkmate' do
    expect(with_uci { |engine| engine.start(PGN::Game.new(%w[f3 e5 g4 Qh4#])).wait.score.mate }).to eq(0)
  end
end
