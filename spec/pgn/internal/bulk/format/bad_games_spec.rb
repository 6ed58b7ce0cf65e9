# frozen_string_literal: true

RSpec.describe PGN, '.format on bad games' do
  include Formatting

  def outcome(text, **options)
    output, errors = formatted_with_errors(text, width: 0, **options)
    [moves_in(output), *errors]
  end

  describe 'with parts left out' do
    [['1. e4 (1. e5) e5 (1... Zz9 (1... Ke2)) *', { variations: false }, '1. e4 e5 *'],
     ["1. e4\n(1. e5)\n1... e5 *", { variations: false }, '1. e4 e5 *'],
     ['[Event "a"] (1. d4) 1. e4 *', { variations: false }, '1. e4 *'],
     ['1. Sf3 (1. Sf4) Sf6 2. e3 e6 3. Le2 *', { variations: false, language: :de }, '1. Nf3 Nf6 2. e3 e6 3. Be2 *'],
     ['1. e4! ($1) e5 *', { annotations: false }, '1. e4 e5 *'],
     ['1. e4 e5 2. Ke3 1-0', { plies: 2 }, '1. e4 e5 *'],
     ['1. e4 e5 2. Nf3 (2. Zz9) Nc6 3. Ke3 1-0', { plies: 2 }, '1. e4 e5 *']].each do |text, options, moves|
      it("finds nothing wrong in #{text.inspect} with #{options}") { expect(outcome(text, **options)).to eq([moves]) }
    end

    [['1. e4 (1. Zz9) e5 2. Yy9 *', { variations: false }, /1:22: game 1: "Yy9" is not a move/],
     ['1. e4 (1. e5) e5 2. Ke3 *', { variations: false }, /illegal move 2. Ke3/],
     ['1. e4 (1. d4 e5 *', { variations: false }, /unclosed variation/],
     ['1. e4 e5 (1... e4) 2. Nf3 *', { plies: 2 }, /illegal move 1... e4/],
     ['1. e4 e5 2. Ke3 Nf6 *', { plies: 1, max_plies: 2 }, /illegal move 2. Ke3/],
     ['1. e4 (1. e5 {odd}) *', { variations: false, where: 'comment ~ "odd"' }, /illegal move 1. e5/],
     ['1. e4 e5 2. Nf3 {cut', { plies: 1 }, /unclosed comment/]].each do |text, options, error|
      it("still refuses #{text.inspect} with #{options}") { expect(outcome(text, **options)).to match(['', error]) }
    end
  end

  describe 'with repair' do
    { '1. e4 e5 {even} 2. Ke3 Nf6 {odd} (2... d5) 1-0' => '1. e4 e5 { even 2. Ke3 Nf6 (odd) (2... d5) } 1-0',
      '1. e5 e4 0-1' => '{ 1. e5 e4 } 0-1',
      '1. e4 e5 2. Ke3 Nf6 3. Zz9 *' => '1. e4 e5 { 2. Ke3 Nf6 3. Zz9 } *',
      '1. e4 (1. d4 d4 2. c4) e5 (1... e4) 2. Nf3 *' => '1. e4 (1. d4 { d4 2. c4 }) 1... e5 { (1... e4) } 2. Nf3 *',
      '1. e4 (1. d4 (1. c4 d5 *' => '1. e4 { (1. d4 (1. c4 d5 } *',
      '1. e4 e5 {never closed' => '1. e4 e5 { (never closed } *',
      '1. e4 e5 2.' => '1. e4 e5 { 2. } *',
      '1. Sf3 Sf6 2. e3 e6 3. Le2 Lb3 *' => '1. Nf3 Nf6 2. e3 e6 3. Be2 { Lb3 } *' }.each do |text, moves|
      it("keeps #{text}") { expect(outcome(text, repair: true)).to match([moves, /game 1: .* \(repaired\)\z/]) }
    end

    it "gives the last good move no later move's clock" do
      output, = formatted_with_errors('1. e4 e4 {[%clk 0:01:00]} *', repair: true)
      expect(parse_one(output).root.child('e4')).to have_attributes(clock: nil, comment: /0:01:00/)
    end

    it 'keeps the rest when other comments go, and corrects the count of plies' do
      output, = formatted_with_errors('[PlyCount "2"] 1. e4 {a} e4 *', repair: true, comments: false)
      expect(output).to include('[PlyCount "1"]', '1. e4 { e4 } *')
    end

    it 'keeps a game with any number of bad variations' do
      moves, = outcome("1. e4 #{'(1. e5) ' * 300} e5 *", repair: true)
      expect(moves.scan('1. e5').size).to eq(300)
    end

    it 'refuses a game that has no position to start from' do
      expect(outcome('[FEN "x"] 1. e4 *', repair: true)).to match(['', /FEN tag(?!.*repaired)/])
    end

    it 'warns of a repaired game and raises for a lost one, unless told otherwise' do
      expect { formatted('1. e5 *', repair: true) }.to output(/illegal move 1. e5.*repaired/).to_stderr
      expect { formatted('[FEN "x"] *', repair: true) }.to raise_error(PGN::ParseError, /FEN tag/)
    end

    it 'loses no word of a damaged game, and writes a good one', :untyped do
      random = Random.new(5)
      300.times do
        words = generated_game(random, plies: 40).to_pgn(annotations: false).lines.last.split
        (1 + random.rand(3)).times { words.insert(random.rand(words.size), %w[Ka1 Zz9 ( ) { }].sample(random:)) }
        text = %([Event "a"]\n\n#{words.join(' ')}\n)
        output, = formatted_with_errors(text, repair: true)
        kept, written = [output, text].map { _1.scan(/[a-z]\d|plan|bien|clk|else/).tally }
        expect([PGN.check(StringIO.new(output)).ok?, kept]).to eq([true, written]), "#{text}gave\n#{output}"
      end
    end
  end
end
