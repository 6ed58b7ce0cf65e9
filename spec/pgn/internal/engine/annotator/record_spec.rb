# frozen_string_literal: true

RSpec.describe PGN::Engine, '#annotate, again' do
  include ScriptedEngines

  # Each answer is the mover's score and line, for one position after another.
  def annotate(text, answers, **options)
    replies = answers.map { |score, line| [*("info score cp #{score} pv #{line}" if score), "bestmove #{line[0, 4]}"] }
    with_uci(go: ruby("puts (@replies ||= #{replies.inspect}).shift")) do |engine|
      engine.annotate(parse(text), depth: 1, **options).to_pgn(format: :export)
    end
  end

  def parse(text) = PGN.parse(text).first

  def movetext(text) = text.split("\n\n").last.split.join(' ')

  def replaced(text, answers = mild, **options) = movetext(annotate(text, answers, replace: true, **options))

  # Opinions of 1. a3.
  let(:harsh) { [[20, 'e2e4 e7e5'], [300, 'e7e5']] }
  let(:stern) { [[10, 'd2d4'], [60, 'e7e5']] }
  let(:mild) { [[0, 'e2e4'], [5, 'e7e5']] }

  describe 'with replace:' do
    it 'removes the marks and lines of all earlier runs' do
      piled = annotate(annotate('1. a3 *', harsh), stern, depth: 2)
      expect(movetext(piled))
        .to eq('1. a3 $6 { [%eval -0.60] } (1. e4 { [%eval 0.20] } 1... e5) (1. d4 { [%eval 0.10] }) *')
      expect(annotate(piled, mild, replace: true)).to eq(annotate('1. a3 *', mild))
      expect(replaced(piled)).to eq('1. a3 { [%eval -0.05] } *')
    end

    it "keeps a person's comments, marks and variations, though they look like the engine's" do
      own = '1. a3 $14 { Odd } (1. c4 { [%eval 0.10] } (1. b3)) (1. e4 c5) *'
      expect(replaced(annotate(own, harsh))).to eq(own.sub('Odd', 'Odd [%eval -0.05]'))
      expect(replaced(annotate(own, stern))).to eq(own.sub('Odd', 'Odd [%eval -0.05]'))
    end

    %w[$2 $4].each do |mark|
      it "leaves a person's #{mark} in place of its own mark, and brings it back if an earlier run displaced it" do
        plain = annotate("1. a3 #{mark} *", harsh)
        expect(movetext(plain)).to start_with('1. a3 $4 {')
        expect(replaced(plain)).to eq("1. a3 #{mark} { [%eval -0.05] } *")
        expect(replaced(plain, stern)).to eq("1. a3 #{mark} { [%eval -0.60] } (1. d4 { [%eval 0.10] }) *")
      end
    end

    ['e5 { Mine }', 'e5 $1', 'e5 2. Nf3', 'c5', 'e5 (1... c5)'].each do |edit|
      it "keeps the engine's line once a person has made it #{edit}" do
        expect(replaced(annotate('1. a3 *', harsh).sub('1... e5', "1... #{edit}")))
          .to eq("1. a3 { [%eval -0.05] } (1. e4 { [%eval 0.20] } 1... #{edit}) *")
      end
    end

    it 'keeps a mark that a person has changed' do
      expect(replaced(annotate('1. a3 *', harsh).sub('$4', '$6'))).to eq('1. a3 $6 { [%eval -0.05] } *')
    end

    it 'knows its own work in any spelling, and without the comments' do
      respelled = parse(annotate('1. a3 *', harsh)).to_pgn(comments: false).sub(' $4', '??').sub('e4', 'e2-e4')
      expect(replaced(respelled)).to eq('1. a3 { [%eval -0.05] } *')
    end

    it "drops an evaluation that the engine does not renew, but not a match's note" do
      expect(replaced('1. a3 { +0.13/12 0.29s [%eval 0.50] } *', [[0, 'e2e4'], [nil, 'e7e5']]))
        .to eq('1. a3 { +0.13/12 0.29s } *')
    end

    it 'spreads a long record over tags that fit a line' do
      moves = %w[g1f3 g8f6 f3g1 f6g8] * 10
      answers = ->(score) { ([[score, 'e2e4'], [score, 'e7e5']] * 21).first(41) }
      text = annotate(PGN::Game.new(moves).to_pgn, answers[200])
      expect(parse(text).tags.keys.grep(/Record/)).to eq(%w[AnnotatorRecord AnnotatorRecord2 AnnotatorRecord3])
      expect(text.lines.map(&:size)).to all(be <= 255)
      expect(annotate(text, answers[0], replace: true)).to eq(annotate(PGN::Game.new(moves).to_pgn, answers[0]))
    end

    it 'gives what one run gives, after any runs on a game with any notes' do
      random = Random.new(17)
      notes = ['', '$2', '$4 { Mine }', '$1 (1. e4 { [%eval 0.20] })', '$6 $14 (1. d4 d5) (1. c4 (1. b3))']
      notes.each do |note|
        text = "1. a3 #{note} *"
        last = [harsh, stern, mild].sample(random:)
        piled = [harsh, stern, mild].shuffle(random:).reduce(text) do |game, answers|
          annotate(game, answers, replace: random.rand < 0.3, depth: random.rand(1..3))
        end
        expect(annotate(piled, last, replace: true)).to eq(annotate(text, last, replace: true))
      end
    end
  end

  describe 'a game without a record' do
    let(:level) { [[0, 'e2e4'], [0, 'e7e5'], [0, 'd2d4'], [0, 'd7d5']] }
    let(:clean) { '1. e4 { [%eval 0.00] } 1... f6 { [%eval 0.00] } 2. h4 { [%eval 0.00] } *' }
    # As version 3.0 wrote it.
    let(:released) do
      '1. e4 { [%eval 0.30] } 1... f6 $6 { [%eval 1.00] } (1... c5 { [%eval 0.30] } 2. Nf3) ' \
        '2. h4 $2 { [%eval -0.30] } (2. d4 { [%eval 1.00] }) *'
    end

    it 'loses the marks and lines of version 3.0, even after a run without replace:' do
      expect([released, annotate(released, level)].map { replaced(_1, level) }).to all(eq(clean))
    end

    it 'loses those that piled up from several of its runs' do
      piled = released.sub('[%eval 1.00] }) *', '[%eval 0.90] }) (2. Nc3 { [%eval 0.70] }) *').sub('-0.30', '0.95')
      expect(replaced(piled, level)).to eq(clean)
    end

    it 'keeps what a person added or changed afterwards' do
      edited = released.sub('$6', '$4').sub('2. Nf3)', '2. Nf3) (1... e5)').sub('e4', 'e4 $6')
      expect(replaced(edited, level))
        .to eq('1. e4 $6 { [%eval 0.00] } 1... f6 $4 { [%eval 0.00] } (1... e5) 2. h4 { [%eval 0.00] } *')
    end

    it 'keeps marks and lines that only resemble those' do
      [released.sub('{ [%eval 0.30] }', '{ [%eval 0.3] }'), released.gsub(/\$[26]/, '$4'),
       released.gsub(/(c5|d4) \{.*?\}/, '\1'), released.sub('{ [%eval 0.30] }', '')].each do |text|
        game = parse(annotate(annotate(text, level, replace: true), level, replace: true))
        expect(game.moves.drop(1).map { |move| [move.annotation.size, move.variations.size] }).to all(eq([1, 1]))
      end
    end

    it "keeps all of Lichess's analysis", :corpus, :untyped do
      original = PGN.foreach(corpus('games/lichess.pgn')).find { |game| game.root.main_line.any? { _1.nags.any? } }
      game = PGN::Engine.open { |engine| engine.annotate(original, depth: 1, replace: true) }
      original.root.main_line.zip(game.root.main_line) do |before, after|
        expect(after).to have_attributes(text: before.text, nags: start_with(*before.nags)) if before.nags.any?
        expect(after.move.variations.first(before.move.variations.size)).to eq(before.move.variations)
      end
    end
  end

  it "keeps evaluations with keep_evals:, and still judges by the engine's" do
    answers = [*harsh, [-40, 'd2d4']]
    expect(movetext(annotate('1. a3 { [%eval 0.1,30] } e5 *', answers, keep_evals: true)))
      .to eq('1. a3 $4 { [%eval 0.1,30] } (1. e4 { [%eval 0.20] } 1... e5) 1... e5 { [%eval -0.40] } *')
  end

  describe 'the Annotator tag' do
    def annotator(text) = parse(text).tags['Annotator']

    it 'names the engine and its limits' do
      expect(annotator(annotate('[Annotator "?"] 1. a3 *', mild, time: 0.25, nodes: 5000, mate: nil)))
        .to eq('Script, depth 1, nodes 5000, time 0.25 s')
    end

    it 'keeps the names that are there, and those of earlier runs until they are replaced' do
      twice = annotate(annotate('[Annotator "Tal, Mikhail; Fritz, depth 9"] 1. a3 *', mild), mild, depth: 2)
      expect(annotator(twice)).to eq('Tal, Mikhail; Fritz, depth 9; Script, depth 1; Script, depth 2')
      expect(annotator(annotate(twice, mild, depth: 3, replace: true)))
        .to eq('Tal, Mikhail; Fritz, depth 9; Script, depth 3')
    end

    it "leaves the original's tags alone" do
      games = [PGN::Game.new(%w[e4]), PGN::Game.new(%w[e4], { 'Annotator' => 'Tal' }.freeze).freeze]
      copies = PGN::Engine.open { |engine| games.map { engine.annotate(_1, depth: 1) } }
      expect(games.map(&:tags)).to eq([nil, { 'Annotator' => 'Tal' }])
      expect(copies.map { _1.tags['Annotator'] }).to match([/\Apgn2 .*, depth 1\z/, /\ATal; pgn2/])
    end
  end
end
