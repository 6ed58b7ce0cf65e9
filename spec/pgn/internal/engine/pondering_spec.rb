# frozen_string_literal: true

RSpec.describe PGN::Engine, 'pondering with UCI' do
  include ScriptedEngines

  let(:start) { PGN::Position.start }
  let(:clock) { { white: 600, black: 500, increment: 2, moves_to_go: 10 } }
  let(:pondering) { 'puts "info depth 9 score cp 33 pv g1f3"' }
  let(:replies) do
    { uci: ['option name Ponder type check default false', 'uciok'], ponderhit: 'bestmove g1f3', stop: 'bestmove b1c3',
      go: ruby(%(line.include?("ponder") ? (#{pondering}) : puts((@moves ||= ["bestmove d2d4",
                                                                              "bestmove e2e4 ponder e7e5"]).pop))) }
  end

  def after_pondering
    with_uci(**replies) do |engine|
      engine.play(start, clock:, ponder: true)
      yield engine
    end
  end

  it 'takes the answer of the search that is running, on a hit' do
    expect(after_pondering { |engine| engine.think(PGN::Game.new(%w[e4 e5]), clock:) })
      .to have_attributes(best_move: 'g1f3', depth: 9)
    expect(heard.grep_v('isready').drop(1))
      .to match(['setoption name Ponder value true', 'position startpos', /\Ago wtime 600000/,
                 'position startpos moves e2e4 e7e5',
                 /\Ago ponder wtime (59|60)\d{4} btime 500000 winc 2000 binc 2000 movestogo 9\z/, 'ponderhit', 'quit'])
  end

  it 'knows a hit by its position alone' do
    expect(after_pondering { |engine| engine.play(start.move('e4').move('e5'), clock:) }).to eq('g1f3')
  end

  { 'another move' => [:think, %w[e4 c5], {}], 'far less time' => [:think, %w[e4 e5], { clock: 60 }],
    'another limit' => [:think, %w[e4 e5], { depth: 3 }], 'analysis' => [:analyse, %w[e4 e5], {}] }
    .each do |difference, (method, moves, limits)|
    it "stops, and searches afresh, for #{difference}" do
      expect(after_pondering { |engine| engine.public_send(method, PGN::Game.new(moves), clock:, **limits) })
        .to have_attributes(best_move: 'd2d4', score: nil)
      expect(heard).not_to include('ponderhit')
    end
  end

  it 'ends with a stop or a result, but not with a ping' do
    endings = [[:stop], [:send_game_result, '1-0'], [:new_game], [:ping]]
    expect(endings.map { |call| after_pondering { |engine| engine.public_send(*call).pondering? } })
      .to eq([false, false, false, true])
    expect(heard.grep(/\A(stop|quit)/)).to eq(%w[stop quit] * 4)
  end

  context 'with more output than a pipe holds' do
    let(:pondering) { %(20_000.times { puts "info depth 1 currmove g1f3" }; File.write(#{done.dump}, "")) }
    let(:done) { File.join(folder, 'done') }

    it 'keeps the engine thinking' do
      expect(after_pondering { eventually { File.exist?(done) } }).to be(true)
    end
  end
end
