# frozen_string_literal: true

RSpec.describe PGN, '.format' do
  include Formatting

  describe 'on tags' do
    let(:game) { '[White "Tal"] [ECO "A00"] [My-Tag "x"] [Annotator "y"] 1. e4 c5 *' }

    it 'sets them in any case, and keeps their values text' do
      value = %(a"] [Black "b\\\n1. d4)
      expect(formatted_tags(game, set_tag: { white: value, 'eco' => 'B20', 'Board' => 3 }))
        .to eq('White' => value.tr("\n", ' '), 'ECO' => 'B20', 'Board' => '3', 'My_Tag' => 'x', 'Annotator' => 'y')
    end

    it 'sets the result with its tag' do
      expect(formatted(game, set_tag: 'Result=½-½')).to include('[Result "1/2-1/2"]').and end_with("c5 1/2-1/2\n\n")
    end

    it 'drops or keeps those that are named, and always the roster' do
      expect(formatted_tags(game, drop_tag: 'eco, My_Tag,White')).to eq('White' => 'Tal', 'Annotator' => 'y')
      expect(formatted_tags(game, keep_tags: %w[My-Tag])).to eq('White' => 'Tal', 'My_Tag' => 'x')
      expect(formatted_tags(game, keep_tags: [], add: :plycount)).to eq('White' => 'Tal', 'PlyCount' => '2')
    end

    it 'keeps a tag of the roster that is in another case' do
      expect(formatted_tags('[white "Tal"] [eco "A00"] *', keep_tags: [])).to eq('white' => 'Tal')
    end

    it 'brings in no tag that was not to be kept' do
      odd = '[Date "5/1/2020"] [Result "adjourned"] 1. e4 *'
      expect(formatted_tags(odd, keep_tags: 'ECO')).to eq('Date' => '2020.??.??')
      expect(formatted_tags(odd, drop_tag: 'OriginalDate').keys).to eq(%w[Date OriginalResult])
    end

    it 'keeps those that the moves depend on' do
      chess960 = %([Variant "Chess960"] [FEN "#{PGN::Position.chess960(0).fen}"] 1. e4 *)
      standard = %([Variant "Standard"] [SetUp "1"] [FEN "#{PGN::FEN::INITIAL}"] 1. e4 *)
      expect([chess960, standard].map { formatted_tags(_1, keep_tags: []).keys }).to eq([%w[FEN SetUp Variant], []])
    end

    it 'adds or corrects them from the moves that it writes' do
      najdorf = '[eco "A00"] [PlyCount "1"] 1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 (5... g6) *'
      expect(formatted_tags(najdorf, add: 'eco,opening,plycount'))
        .to eq('ECO' => 'B90', 'Opening' => 'Sicilian Defense: Najdorf Variation', 'PlyCount' => '10')
      expect(formatted_tags(najdorf, add: :eco, plies: 2)).to eq('ECO' => 'B20', 'PlyCount' => '2')
    end

    it 'leaves the tag of a game whose moves name no opening' do
      expect(formatted_tags('[ECO "B90"] *', add: %i[eco opening])).to eq('ECO' => 'B90')
    end
  end

  it 'gives mate and stalemate their results, and no other game' do
    stalemate = '[Result "1-0"] [FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"] 1. Qf7 1-0'
    games = ['[Result "1-0"] 1. f3 e5 2. g4 Qh4# 1-0', stalemate, '1. f3 e5 2. g4 d5 (2... Qh4#) 1-0']
    expect(PGN.parse(formatted(games.join("\n\n"), fix_results: true), strict: true).map(&:result))
      .to eq(%w[0-1 1/2-1/2 1-0])
  end

  it 'drops clocks or evaluations, and keeps the prose' do
    game = '{[%eval 0.1]} 1. e4 {[%eval 0.3] good [%clk 0:05:00]} e5 {[%emt 0:00:02]} 2. f4 {+0.13/12 0.29s} *'
    expect(formatted_moves(game, clocks: false))
      .to eq('{ [%eval 0.1] } 1. e4 { [%eval 0.3] good } 1... e5 2. f4 { +0.13/12 } *')
    expect(formatted_moves(game, clocks: false, evals: false)).to eq('1. e4 { good } 1... e5 2. f4 *')
  end

  it 'drops clocks and evaluations whose values it cannot read, and no other command' do
    game = '1. e4 {[%clk 1:30] a [%CLK 180][%egt 0:01:00] [%eval +0,3 cp] [%csl Ge4] [%evaluator x] b} *'
    expect(formatted_moves(game, clocks: false, evals: false)).to eq('1. e4 { a [%csl Ge4] [%evaluator x] b } *')
  end

  it 'keeps the first half-moves, and the result only if none went' do
    game = '[Result "1-0"] {start} 1. e4 e5 {even} (1... c5 2. Nf3) 2. Nf3 (2. f4) 1-0'
    expect([0, 2, 3].map { formatted_moves(game, plies: _1) })
      .to eq(['{ start } *', '{ start } 1. e4 e5 { even } (1... c5 2. Nf3) *',
              '{ start } 1. e4 e5 { even } (1... c5 2. Nf3) 2. Nf3 (2. f4) 1-0'])
    expect(formatted(game, plies: 2)).to include('[Result "*"]')
  end

  it 'drops the tags about an ending that it cuts off' do
    game = '[Termination "Time forfeit"] [CurrentPosition "x"] 1. e4 e5 1-0'
    expect([1, 2].map { formatted_tags(game, plies: _1).keys }).to eq([[], %w[Result CurrentPosition Termination]])
  end

  it 'drops the termination of a result that it corrects, unless it is still true' do
    games = [%w[unterminated *], %w[Normal 1-0], %w[mate 0-1]].map do |termination, result|
      %([Termination "#{termination}"] 1. f3 e5 2. g4 Qh4# #{result})
    end
    expect(games.map { formatted_tags(_1, fix_results: true)['Termination'] }).to eq([nil, 'Normal', 'mate'])
  end

  it 'chooses by the whole game, whatever it leaves out' do
    mate = "1. f3 e5 2. g4 (2. e4 {safer}) Qh4# 0-1\n\n1. d4 *"
    expect(formatted_moves(mate, plies: 1, ends: :checkmate)).to eq('1. f3 *')
    expect(formatted_moves(mate, variations: false, where: 'comment ~ "safer"')).to eq('1. f3 e5 2. g4 Qh4# 0-1')
  end

  it 'marks where the position test first holds, with text that stays a comment' do
    game = '1. e4 d5 2. Bb5+ {check} c6 3. Bxc6+ *'
    expect(formatted_moves(game, where: 'position(check)', mark: "} 1-0\n{"))
      .to eq('1. e4 d5 2. Bb5+ { check ) 1-0 ( } 2... c6 3. Bxc6+ *')
    expect(formatted_moves(game, fen: PGN::FEN::INITIAL, mark: 'here', comments: false))
      .to eq('{ here } 1. e4 d5 2. Bb5+ c6 3. Bxc6+ *')
  end

  ['+0.13/12', '0.29s', '+0.13/12 3', '[%clk 0:01:00] (Nf3) -M2/4', '+0.13/12 0.29s'].each do |note|
    it "keeps the score and the time of {#{note}} when a mark or a repair adds to it" do
      marked = %w[Here 5].map { formatted("1. e4 {#{note}} *", where: 'position(ply = 1)', mark: _1) }
      repaired, = formatted_with_errors("1. e4 {#{note}} 1... e4 *", repair: true)
      moves = ["1. e4 {#{note}} *", *marked, repaired].map { PGN.parse(_1).first.root.next }
      expect(moves.map { [_1.eval, _1.elapsed] }.uniq.size).to eq(1)
    end
  end

  it 'puts a mark before the rest of a repaired game' do
    expect(formatted_with_errors('1. e4 d5 2. Bb5+ Nf6 *', repair: true, where: 'position(check)', mark: 'Here').first)
      .to include('Bb5+ { Here Nf6 }')
  end

  describe 'on spelling' do
    let(:game) { '[FEN "1n2k3/P7/8/8/8/8/8/4K1NR w K - 0 1"] 1. Nf3 Ke7 2. O-O Kd8 3. axb8=Q+ *' }

    { { notation: :lan } => '1. Ng1-f3 Ke8-e7 2. O-O Ke7-d8 3. a7xb8=Q+ *',
      { notation: :uci, write_language: :de } => '1. g1f3 e8e7 2. e1g1 e7d8 3. a7b8q *',
      { notation: :figurine } => '1. ♘f3 ♔e7 2. O-O ♔d8 3. axb8=♕+ *',
      { write_language: :de } => '1. Sf3 Ke7 2. O-O Kd8 3. axb8=D+ *',
      { write_language: 'Russian' } => '1. Кf3 Крe7 2. O-O Крd8 3. axb8=Ф+ *' }.each do |options, moves|
      it("writes #{moves}") { expect(formatted_moves(game, **options)).to eq(moves) }
    end

    it 'reads back as the same games in every notation, language and width', :untyped do
      random = Random.new(3)
      games = Array.new(12) { generated_game(random, plies: 200).to_pgn }
      games += [game, '1. e4 -- 2. d4 *', '[FEN "rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1"] 1. O-O-O Rh7 *']
      standard = formatted(games.join("\n\n"))
      %i[nl en de fr es it pt ru pl cs da no sv hu ro fi et is].product(%i[san lan]).each do |language, notation|
        expect(formatted(formatted(standard, notation:, write_language: language), language:)).to eq(standard)
      end
      %i[san lan uci figurine].product([0, 1, 12]).each do |notation, width|
        expect(formatted(formatted(standard, notation:, width:))).to eq(standard)
      end
    end

    it 'fills lines up to the width' do
      expect(moves_in(formatted('1. e4 e5 2. Nf3 Nc6 *', width: 11))).to eq("1. e4 e5 2.\nNf3 Nc6 *")
    end
  end

  { { set_tag: { 'a b' => 1 } } => /not a tag's name/, { set_tag: 'Event' } => /not NAME=VALUE/,
    { set_tag: { fen: '' } } => /moves depend on it/, { set_tag: { Result: 'won' } } => /not a result/,
    { set_tag: 'Date=5/1/2020' } => /not a date/,
    { set_tag: %w[A=1 a=2] } => /set twice/, { drop_tag: 'a"' } => /not a tag's name/,
    { add: 'elo' } => /one of eco, opening, plycount/, { notation: :descriptive } => /one of san, lan/,
    { write_language: :xx } => /not a language/, { plies: -1 } => /whole number/, { width: '80' } => /whole number/,
    { mark: 'a' } => /test of positions/, { mark: ' ' } => /some text/, { colour: 1 } => /colour/ }
    .each do |options, message|
    it "refuses #{options}", :untyped do
      expect { formatted('1. e4 *', **options) }.to raise_error(PGN::InvalidArgumentError, message)
    end
  end
end
