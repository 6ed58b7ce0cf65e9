# frozen_string_literal: true

require 'timeout'

# What holds for every engine. The group defines `engine`, a newly opened one.
RSpec.shared_examples 'an engine' do
  let(:start) { PGN::Position.start }
  let(:back_rank) { PGN::Position.from_fen('6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1') }
  let(:fools_mate) { PGN::Game.new(%w[f3 e5 g4 Qh4#]) }

  after { engine.close }

  it 'has a name, and options whose names ignore case' do
    expect(engine.name).to match(/\w/)
    expect(engine.options['hASH']).to have_attributes(name: 'Hash', type: :spin)
    expect(engine.configure('hash' => 8).play(back_rank, depth: 2)).to eq('a1a8')
  end

  it 'refuses an unknown option, and a value out of range' do
    expect { engine.configure('Colour' => 1) }.to raise_error(ArgumentError, /no option 'Colour'.*Hash/)
    expect { engine.configure('Hash' => -1) }.to raise_error(ArgumentError, /'Hash' takes a whole number/)
  end

  [{ depth: 3 }, { time: 0.2 }, { nodes: 3000 }, { mate: 1 }, { clock: { white: 3, black: 3, increment: 0.1 } }]
    .each do |limit|
    it "finds a mate when limited by #{limit.keys.first}" do
      analysis = engine.analyse(back_rank, **limit)
      expect(analysis).to have_attributes(best_move: 'a1a8', score: PGN::Score.new(mate: 1), pv: ['a1a8'])
    end
  end

  it "gives the mover's score" do
    expect(engine.analyse('7k/8/6K1/8/8/8/8/R7 b - - 0 1', depth: 10).score)
      .to have_attributes(mate: -1, player: :black)
    expect(engine.analyse('3qk3/pp6/8/8/8/8/PP6/4K3 b - - 0 1', depth: 3).score.white.cp).to be < -300
  end

  it 'gives several different lines' do
    lines = engine.analyse(back_rank, depth: 3, multipv: 3).lines
    expect(lines.map(&:multipv)).to eq([1, 2, 3])
    expect(lines.map { |line| line.pv.first }.uniq).to match(['a1a8', String, String])
    expect(lines).to all(have_attributes(depth: Integer, nodes: Integer, score: PGN::Score))
    expect(engine.analyse(back_rank, depth: 3).lines.size).to eq(1)
  end

  it 'gives no more lines than there are moves' do
    expect(engine.analyse('7k/8/6K1/8/8/8/8/R7 b - - 0 1', depth: 2, multipv: 5).lines.map(&:pv))
      .to match([start_with('h8g8')])
  end

  it 'searches only the moves given' do
    expect(%w[a1b1 e1d2]).to include(engine.analyse(back_rank, depth: 3, moves: %w[Rb1 e1d2]).best_move)
    expect(engine.play(back_rank, depth: 3)).to eq('a1a8')
  end

  it 'takes a game or a node' do
    game = PGN.parse('1. f3 e5 2. e4 (2. g4) *').first
    expect(engine.play(game.root.next.next.child('g4'), depth: 2)).to eq('d8h4')
    expect(game.current_position.legal_moves).to include(engine.play(game, depth: 2))
  end

  it 'follows a game through a null move' do
    expect(engine.play(PGN::Game.new(%w[f3 e5 -- a6 g4]), depth: 2)).to eq('d8h4')
  end

  it 'knows the en passant square' do
    position = '7k/8/8/3pP3/8/8/8/K7 w - d6 0 2'
    expect(engine.analyse(position, depth: 2, moves: ['exd6']).best_move).to eq('e5d6')
  end

  it 'does not castle without the right' do
    position = PGN::Position.from_fen('4rkr1/4p1p1/8/8/8/8/4P2P/4K2R w - - 0 1') # O-O would mate, as Rf1 does.
    expect(engine.play(position, depth: 3)).to eq('h1f1')
  end

  it 'has no move when the game is over' do
    expect(engine.play(fools_mate, depth: 1)).to be_nil
    expect(engine.analyse(fools_mate, depth: 1)).to have_attributes(best_move: nil, score: PGN::Score.new(mate: 0))
    expect(engine.analyse('7k/5Q2/6K1/8/8/8/8/8 b - - 0 1', depth: 1).score.cp).to eq(0)
  end

  it 'shows each line to a block, which can stop the search' do
    depths = []
    analysis = engine.analyse(start) { |info| :stop if (depths << info.depth).last >= 3 }
    expect(depths).to start_with(1).and end_with(3)
    expect(start.legal_moves).to include(analysis.best_move)
  end

  [{}, { multipv: 2 }].each do |keywords|
    it "does not keep the depth of one search for the next, given #{keywords}" do
      engine.analyse(start, depth: 1)
      analysis = Timeout.timeout(60) { engine.analyse(start, **keywords) { |info| :stop if info.depth >= 3 } }
      expect(analysis.depth).to be >= 3
    end
  end

  it 'answers the next question after a break' do
    expect(engine.analyse(start, depth: 99) { |info| break info.depth if info.depth >= 2 }).to eq(2)
    expect(engine.play(back_rank, depth: 2)).to eq('a1a8')
  end

  it 'answers the next question after a Timeout' do
    engine.new_game
    expect { Timeout.timeout(0.1) { engine.analyse(start, depth: 99) } }.to raise_error(Timeout::Error)
    expect(engine.play(back_rank, depth: 2)).to eq('a1a8')
  end

  it 'is stopped by another thread' do
    shared = engine
    lines = Queue.new
    search = Thread.new { shared.analyse(start) { |info| lines << info } }
    lines.pop
    engine.stop
    expect(start.legal_moves).to include(search.value.best_move)
  end

  it 'starts a search that can be read, stopped and waited for' do
    search = engine.start(start)
    expect(search.find { |info| info.depth >= 3 }.pv).not_to be_empty
    expect([search.done?, search.wait(0), search.info.depth >= 3]).to eq([false, nil, true])
    expect(search.stop.wait).to have_attributes(best_move: String, lines: search.lines)
    expect(search.map(&:depth)).to start_with(1).and include(3)
  end

  it 'never loses a stop that comes at once' do
    moves = [engine.start(start).stop.wait, engine.start(start).tap { engine.stop }.wait].map(&:best_move)
    expect(start.legal_moves).to include(*moves)
  end

  it 'finishes started searches in order, but ends one with no limit for the next question' do
    searches = [engine.start(back_rank, depth: 3), engine.start(start, depth: 4), engine.start(start)]
    expect(engine.play(back_rank, depth: 2)).to eq('a1a8')
    expect(searches).to all(be_done)
    expect(searches.map(&:wait)).to match([have_attributes(best_move: 'a1a8'), have_attributes(depth: 4), anything])
  end

  it 'answers, and closes, beside an Enumerator that is never resumed' do
    Timeout.timeout(60) do
      engine.enum_for(:analyse, start).next
      expect(engine.play(back_rank, depth: 2)).to eq('a1a8')
      engine.enum_for(:analyse, start).next
      engine.close
    end
    expect(engine).to be_closed
  end

  it 'plays on after pondering, whether or not the opponent plays the ponder move' do
    game = PGN::Game.new(%w[a3 h6])
    [true, false, true].each do |hit|
      answer = engine.think(game, depth: 6, ponder: true)
      game.push(answer.best_move)
      game.push(hit ? answer.ponder_move : (game.current_position.legal_moves - [answer.ponder_move]).min)
      expect(engine.ping).to be_pondering
    end
    expect(engine.stop).not_to be_pondering
    expect(engine.play(back_rank, depth: 2)).to eq('a1a8')
  end

  it 'is closed in a forked child, whose close leaves it to the parent' do
    shared = engine
    search = shared.start(start).tap(&:first)
    child = fork do
      errors = [-> { shared.play(back_rank, depth: 2) }, -> { search.wait }].count do |question|
        question.call
        false
      rescue PGN::EngineError
        true
      end
      exit!(shared.closed? && errors == 2 && shared.close.nil?)
    end
    expect([Process.wait2(child).last.success?, engine.play(back_rank, depth: 2)]).to eq([true, 'a1a8'])
  end

  it 'lets threads take turns' do
    shared = engine
    questions = { back_rank => 'a1a8', PGN::Game.new(%w[f3 e5 g4]) => 'd8h4' }
    threads = questions.keys.map { |question| Thread.new { Array.new(5) { shared.play(question, depth: 2) }.uniq } }
    expect(threads.flat_map(&:value)).to eq(questions.values)
  end

  it 'refuses a position without a king, and carries on' do
    kingless = PGN::FEN.new('8/8/8/8/8/8/8/R3K3 w - - 0 1').to_position
    expect { engine.analyse(kingless, depth: 1) }.to raise_error(PGN::InvalidPositionError, /king/)
    expect(engine.play(back_rank, depth: 2)).to eq('a1a8')
  end

  it 'marks a blunder by either colour' do
    by_black = engine.annotate(PGN::Game.new(%w[e4 e5 Nf3 Qh4 Nxh4]), depth: 4)
    by_white = engine.annotate(PGN::Game.new(%w[e4 d5 Qg4 Bxg4]), depth: 4)
    expect([by_black.moves[3], by_white.moves[2]].map(&:annotation)).to eq([['??'], ['??']])
  end

  it 'takes no questions once closed' do
    engine.close
    expect(engine).to be_closed
    expect { engine.play(start, depth: 1) }.to raise_error(PGN::EngineError, /closed/)
  end
end

RSpec.shared_examples 'a solver of mates' do
  it 'finds mates in one', :corpus do
    PGN::EPD.read(corpus('epd/mate-in-1.epd')).sample(25, random: Random.new(7)).each do |epd|
      position = epd.to_position
      analysis = engine.analyse(position, depth: 4)
      expect([position.move(analysis.best_move).checkmate?, analysis.score.mate]).to eq([true, 1]), epd.to_s
    end
  end
end
