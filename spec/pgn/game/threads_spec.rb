# frozen_string_literal: true

RSpec.describe PGN::Game, 'shared by threads that read', :untyped do
  let(:text) { %([White "Tal"]\n\n1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) d6) 2. Nf3 Nc6 3. Bb5 *) }

  # The threads give way at random lines of the gem, as a busy machine would make them.
  def in_threads(seed, &)
    random = Random.new(seed)
    trace = TracePoint.new(:line, :c_return) { Thread.pass if random.rand(4).zero? }
    trace.enable(target_thread: nil) { Array.new(4) { |number| Thread.new(number, &) }.map(&:value) }
  end

  questions = [
    ->(game) { game.positions.map(&:fen) },
    ->(game) { [game.moves.size, game.current_position.fen] },
    ->(game) { game.root.each_node.map { |node| [node.ply, node.parent.san, node.position.fen] } },
    ->(game) { [game.starting_position.fen, game.to_pgn(format: :export), game.status] }
  ]

  { 'as it was read' => ->(_game) {},
    'after an edit' => lambda { |game|
      game.root.each_node(&:position).next.child('c5').promote_to_main
      game.moves.first.notation = 'e3'
    } }.each do |state, prepare|
    it "gives the answers of a single thread #{state}" do
      expected = questions.map { |question| question.call(PGN.parse(text).first.tap(&prepare)) }
      20.times do |seed|
        game = PGN.parse(text).first.tap(&prepare)
        asked = Array.new(4) { |number| (seed + (seed < 8 ? 0 : number)) % 4 }
        expect(in_threads(seed) { |number| questions[asked[number]].call(game) }).to eq(expected.values_at(*asked))
        expect(questions.map { |question| question.call(game) }).to eq(expected)
      end
    end
  end

  it 'builds its tags, moves and nodes once' do
    20.times do |seed|
      game = PGN.parse(text).first
      parts = in_threads(seed) { [game.tags, game.moves, game.root, *game.root.each_node].map(&:object_id) }
      expect(parts.uniq.size).to eq(1)
    end
  end

  it 'answers in a signal handler, where Ruby allows no lock' do
    answers = Queue.new
    PGN.parse(text).first.positions # A handler cannot load code either.
    previous = trap('USR2') { answers << PGN.parse(text).first.positions.size }
    Process.kill('USR2', Process.pid)
    expect(answers.pop).to eq(6)
  ensure
    trap('USR2', previous)
  end
end
