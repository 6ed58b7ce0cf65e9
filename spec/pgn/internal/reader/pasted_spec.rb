# frozen_string_literal: true

RSpec.describe 'games that were pasted or edited by hand' do
  {
    'a label' => 'PGN: 1. e4 e5 2. Nf3 1-0',
    'a label with a number' => "Game 2: 1. e4 e5\n2. Nf3 1-0",
    'a label without a colon' => 'White played 1.e4 e5 2.Nf3 1-0 and won',
    'a label before moves without numbers' => 'Moves: e4 e5 Nf3 1-0',
    'a label after the tags' => %([Event "a"]\n\nMoves: 1. e4 e5 2. Nf3 1-0),
    'a quotation mark or a bullet' => '> - 1. e4 e5 2. Nf3 1-0',
    'bold moves' => '**1. e4** e5 2. **Nf3** **1-0**',
    'italic moves' => '1. *e4* _e5_ *2. Nf3* 1-0',
    'a first move in italics' => '*1. e4* e5 2. ***Nf3*** 1-0',
    'italics over a line break' => "*1. e4 e5\n2. Nf3* 1-0",
    'bold with spaces inside' => '1. e4 ** e5 ** 2. Nf3 1-0',
    'a label on its own line after the tags' => %([Event "a"]\n\nPGN:\n1. e4 e5 2. Nf3 1-0),
    'a block quotation' => %(> [Event "a"]\n>\n> 1. e4 e5\n> 2. Nf3 1-0\n),
    'a link and forum styles' => '<a href="x">1. e4</a> [b]e5[/b] 2. Nf3 1-0',
    'line comments that a break ends' => %(% note<br>[Event "a"]<br />1. e4 ; nice<br />e5 2. Nf3 1-0),
    'a bold label' => '**Game one:** __1. e4 e5__ 2. `Nf3` 1-0',
    'a Markdown fence' => %(```pgn\n[Event "a"]\n\n1. e4 e5 2. Nf3 1-0\n```\n),
    'forum tags' => %([pgn layout="x"][Event "a"] 1. e4 e5 2. Nf3 1-0[/pgn]),
    'forum tags round bare moves' => '[PGN]1. e4 e5 2. Nf3 1-0[/PGN]',
    'HTML on one line' => %(<p class="x">[Event "a"]<br>[Site "b"]<BR/><br>1.&nbsp;<b>e4</b> e5<br />2. Nf3 1-0</p>),
    'doubled brackets' => %([Event "a"]]\n[Site "b"]]]\n1. e4 e5 2. Nf3 1-0),
    'an open brace in a comment' => "1. e4 {a { b} e5 ; :-}\n2. Nf3 1-0",
    'an open brace, and a closing one after the game' => "1. e4 {a { b} e5 2. Nf3 1-0\n\nThe end :-}",
    'a remark after a result on its own line' => "1. e4 e5 2. Nf3\n\n1-0 on time\n",
    'a forfeit mark' => '1. e4 e5 2. Nf3 1-0ff'
  }.each do |quirk, text|
    it "reads a game with #{quirk}" do
      expect(PGN.parse(text).map { [_1.moves.join(' '), _1.result] }).to eq([['e4 e5 Nf3', '1-0']])
      expect(PGN.parse(text).map(&:pgn)).to eq([text])
    end
  end

  it 'keeps apart labelled games, with or without results' do
    ["Game 1: 1. e4 *\nGame 2: 1. d4 *", "Game 1: 1. e4\nGame 2: 1. d4", "1 e4\n\n1 d4",
     "Game 1:\n1. e4\n\nGame 2:\n1. d4", "# One\n1. e4\n\n**Game two**\n1. d4", "1. e4\n\n---\n\n1. d4",
     "1) 1. e4 *\n2) 1. d4 *", "1. e4 *\n2024.01.05: 1. d4 *", "[pgn]1. e4[/pgn]\n[pgn]1. d4[/pgn]",
     '1. e4*1. d4*'].each do |text|
      expect(PGN.parse(text).map { _1.moves.join }).to eq(%w[e4 d4])
    end
  end

  it 'does not take emphasis on an annotation for a result' do
    %w[**!** *!* *!?*].each { expect(notations("1. e4 #{_1} e5 1-0")).to eq(%w[e4 e5]) }
  end

  it 'keeps a game whose result its tag confirms, and refuses the moves on the next line' do
    games, errors = read_all("#{roster_game('a').strip}\n23. Nf3 Nc6 0-1\n#{roster_game('b')}")
    expect([events(games), errors.map(&:message)]).to eq([%w[a b], ['10:1: game 2: moves follow the result']])
  end

  it 'makes no game of a heading that names an opening' do
    text = "Sicilian: 1. e4 c5\n\n#{roster_game('a')}"
    expect([events(PGN.parse(text)), warnings(text)]).to match([%w[a], [/looks like moves/]])
  end

  it 'reads a whole game that a comment quotes as part of the comment' do
    game = parse_one(roster_game('a', "1. e4 {As in\n\n#{roster_game('b')}} e5 1-0"))
    expect([game.moves.size, game.moves.first.comment]).to match([2, /\AAs in \[Event "b"\].*1-0\z/])
  end

  { '+:-' => '1-0', '-:+' => '0-1', '+/-' => '1-0', '-/+' => '0-1', '+-' => '1-0', '1-0 ff' => '1-0', '-:-' => '*',
    '0-0 ff' => '*', '+ : -' => '1-0', '-:+'.tr('-', '–') => '0-1',
    '0-1 (forfeit)' => '0-1', '1F-0F' => '1-0' }.each do |written, result|
    it "reads the forfeit #{written} in the tag and in the movetext" do
      [%([Result "#{written}"]\n\n#{written}\n), %([White "a"]\n\n#{written}\n), %([Result "#{written}"]\n\n*\n)]
        .each { |text| expect(parse_one(text).result).to eq(result) }
    end
  end

  it 'still reads +/- after a move as an evaluation' do
    game = parse_one('1. e4 +/-')
    expect([game.result, game.moves.last.annotation]).to eq(['*', ['$16']])
  end

  it 'lets a decided Result tag beat a star, everywhere' do
    text = %([Result "0-1"]\n\n1. e4 *\n)
    expect([parse_one(text).result, PGN.count(StringIO.new(text), result: '0-1')]).to eq(['0-1', 1])
  end

  it 'reads <> as a null move, and a check sign before a promotion' do
    expect(notations('1. e4 <> 2. d4')).to eq(%w[e4 -- d4])
    expect(notations(%([FEN "4k2r/6P1/8/8/8/8/8/4K3 w - - 0 1"] 1. gxh8+=Q))).to eq(%w[gxh8=Q+])
  end

  describe 'a diagram without kings' do
    let(:text) { %([FEN "8/8/8/3N4/8/8/8/8 w - - 0 1"]\n\n{A knight.} *\n\n) }

    it 'passes through every command' do
      runs = [%w[check], %w[count], %w[filter --unique], %w[stats], %w[format], %w[export], %w[export --per move],
              %w[export --to fen], %w[explore], %w[count --ends checkmate --material KvK]]
      expect(runs.to_h { [_1, pgn2(*_1, stdin: text).stderr] }).to eq(runs.to_h { [_1, ''] })
    end

    it 'is refused if it has moves' do
      expect(pgn2('count', stdin: text.sub('{A knight.}', '1. Nf4')).to_a).to match([1, "0\n", /king/])
    end
  end

  describe 'encodings' do
    def white(bytes) = parse_one(%([White "#{bytes.b}"]\n1. e4 *).b).tags['White']

    ['Иванов, Пётр', 'Таль', 'Ли', 'Её ход', 'Іванчук'].each do |name|
      it("finds Windows-1251 in #{name}") { expect(white(name.encode('Windows-1251'))).to eq(name) }
    end

    ['Müller', 'Ólafsson, Friðrik', 'Þórhallsson', 'Jääskeläinen', '„Gruß“', "«\u00A0café\u00A0»", 'à',
     'Ação'].each do |name|
      it("finds Windows-1252 in #{name}") { expect(white(name.encode('Windows-1252'))).to eq(name) }
    end

    it 'keeps the UTF-8 beside a stray byte' do
      expect(['Dvořák', 'Таль', '丁立人', '½'].map { white("#{_1} f\xFCr") }).to eq(
        ['Dvořák für', 'Таль für', '丁立人 für', '½ für']
      )
      expect(white("Иван\xD0")).to start_with('Иван')
    end
  end
end
