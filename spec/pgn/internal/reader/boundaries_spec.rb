# frozen_string_literal: true

RSpec.describe 'finding where games begin and end' do
  def outline(text) = PGN.parse(text).map { |game| [game.tags['Event'], game.moves.join(' '), game.result] }

  {
    'no blank lines' => %([Event "a"]\n1. e4 1-0\n[Event "b"]\n1. d4 *),
    'blank lines everywhere' => %(\n\n[Event "a"]\n\n[Site "?"]\n\n\n1.\n\ne4\n\n1-0\n\n[Event "b"]\n\n1. d4\n\n*\n\n),
    'a result glued to the next tag' => %([Event "a"] 1. e4 1-0[Event "b"] 1. d4 *),
    'no result token' => %([Event "a"][Result "1-0"]\n1. e4\n[Event "b"]\n1. d4),
    'banners' =>
      %(Club news\n=====\n1. Round one\n[Event "a"]\n1. e4 1-0\n* * *\n[Board two]\n\n[Event "b"]\n1. d4 *\nEnd),
    'a banner after a game without a result' =>
      %([Event "a"][Result "1-0"]\n1. e4\n\n2000 Open, board two\n-------\n\n[Event "b"]\n1. d4\n* * *\n),
    'banners that touch a game without a result' =>
      %([Event "a"][Result "1-0"]\n1. e4\n*** Round 2 ***\n[Event "b"]\n1. d4\nThanks to all\n),
    'a remark before a lone tag' => %([Event "a"] 1. e4 1-0 White won [Event "b"] 1. d4 *),
    'remarks among double-spaced tags' =>
      %([Event "a"]\n\n% x\n[Site "?"]\n\n; y\n[Round "1"]\n\n1. e4 1-0\n[Event "b"] 1. d4 *),
    'loose tags on one line' => %([Event "a"][Site "C:\\"] 1. e4 1-0 [Event “b”] 1. d4 {[%x "y"]} *),
    'comments and escape lines' => %(; a\n% b {\n{c\n\n1-0}\n[Event "a"]\n% d\n1. e4 1-0\n; e {\n[Event "b"]\n1. d4 *),
    'a remark among the tags' => %([Event "a"] ; the first\n[Site "?"]\n1. e4 1-0\n[Event "b"]\n1. d4 *)
  }.each do |quirk, text|
    it "reads two games with #{quirk}" do
      expect(outline(text)).to eq([%w[a e4 1-0], %w[b d4 *]])
    end

    it "keeps every byte of a file with #{quirk}" do
      expect(PGN.parse(text).map(&:pgn).join).to eq(text)
    end
  end

  it 'gives a game the whitespace after it' do
    expect(PGN.parse(%( [A "1"] *\n\n [A "2"] *\n)).map(&:pgn)).to eq([%( [A "1"] *\n\n ), %([A "2"] *\n)])
  end

  it 'starts a new game at a repeated tag only after a blank line' do
    expect(outline(%([Event "a"]\n[Event "x"]\n\n[Event "b"]\n\n1. e4 *))).to eq([['a', '', '*'], %w[b e4 *]])
  end

  { 'the roster' => %w[Event Site Date Round White Black Result],
    'the alphabet' => %w[Black Date Event Result Round Site White] }.each do |order, names|
    it "keeps a game whole when it is joined on to tags in the order of #{order} that are cut anywhere" do
      cut, whole = %w[1 2].map { |value| names.map { %([#{_1} "#{value}"]\n) }.join }
      (1..cut.size).to_a.product(['', "\n", "\r\n", "\uFEFF"]) do |length, joint|
        games, = read_all("#{cut[0, length]}#{joint}#{whole}\n1. d4 *")
        found = [games.last&.tags, games.flat_map(&:uci_moves)]
        expect(found).to eq([names.to_h { [_1, '2'] }, %w[d2d4]]), cut[0, length]
      end
    end
  end

  it 'finds the start of a joined game whose tags are in another order' do
    orders = [%w[Event Site Date White Black Result], %w[Black Date Event Result Site White],
              %w[White Black Result Event Site Date]]
    orders.permutation(2).to_a.product((1..5).to_a) do |(first, second), kept|
      cut = first.first(kept).map { %([#{_1} "1"]\n) }.join
      ['', '[Ro'].each do |rest|
        games, = read_all("#{cut}#{rest}#{second.map { %([#{_1} "2"]\n) }.join}\n1. d4 *")
        expect(games.last.tags.values_at('White', 'Black')).to eq(%w[2 2]), "#{cut}#{rest} and #{second}"
      end
    end
  end

  it 'passes over a megabyte of broken tags in comments' do
    ['[Event ""]1. x', '*[A "b}{'].each do |debris|
      expect(notations("1. e4 {#{debris * (1_000_000 / debris.size)}} e5 *")).to eq(%w[e4 e5])
    end
  end

  it 'reads moves without tags' do
    expect(outline("1. e4 e5 1-0 1. d4 0-1\nc4 c5 *")).to eq([[nil, 'e4 e5', '1-0'], [nil, 'd4', '0-1'],
                                                              [nil, 'c4 c5', '*']])
  end

  it 'keeps apart games that have neither tags nor results' do
    expect(outline("1. e4 e5\n\n1. d4 d5\n\n2. c4")).to eq([[nil, 'e4 e5', '*'], [nil, 'd4 d5 c4', '*']])
  end

  it 'gives a game without tags the comment before it' do
    expect(parse_one('{An idea} 1. e4 *').comment).to eq('An idea')
  end

  it 'keeps a comment that follows the result on its line' do
    expect(parse_one('1. e4 1-0 {on} ; time').moves.last.comment).to eq('on time')
  end

  it 'gives no move a line comment that stands apart after a game without a result' do
    expect(PGN.parse(%([A "1"]\n1. e4\n\n; Round two\n[A "2"] *)).first.moves.last.comment).to be_nil
  end

  it 'takes no last line of moves for a banner' do
    expect(notations("1. e4\n-- *")).to eq(%w[e4 --])
    ["1. e4 e5\n\n2 Zf3 Zf6\n", "1. e4 *\n\n1. Zf3 Zf6 *", "1. e4 *\n\n1. P-K4 P-K4 *"].each do |text|
      expect { PGN.parse(text) }.to raise_error(PGN::ParseError, /is not a move/)
    end
  end

  ["\n[Event \"x\"]\n", "\n\n1-0\n\n[Event \"x\"]\n[Site \"y\"]\n\n1. d4 0-1\n\n",
   ' 1-0 [Event "x"] 1. d4 * [Event "y '].each do |inside|
    it "takes #{inside.inspect} in a comment for a comment" do
      expect(parse_one(roster_game('a', "1. e4 {#{inside}} e5 1-0")).moves.first.comment).to eq(inside.split.join(' '))
    end
  end

  it 'reads back an exported comment with tags after a byte-order mark' do
    comment = "#{'x' * 60} \uFEFF#{%w[A B C D E F G].map { %([#{_1} "1"]) }.join}"
    written = PGN::Game.new([PGN::MoveText.new('e4', nil, comment)]).to_pgn(format: :export)
    expect(parse_one(written).moves.first.comment).to eq(comment)
  end

  ['', " \n\n", "\uFEFF", "% nothing yet\n"].each do |text|
    it "finds no games in #{text.inspect}" do
      expect(PGN.parse(text)).to eq([])
    end
  end
end
