# frozen_string_literal: true

RSpec.describe PGN, '.merge of comments' do
  def commented(text) = parse_one("{ #{text} } 1. e4 { #{text} } ({ #{text} } 1. d4) *")

  def comments(game) = [game.comment, game.root[0].comment, game.root[1].starting_comment]

  {
    %w[A B B] => 'A B',
    %w[one two three] => 'one two three',
    ['B', 'A B'] => 'A B',
    %w[Bad B ad] => 'Bad B ad',
    ['[%clk 0:01:00] A', '[%clk 0:02:00]'] => '[%clk 0:01:00] A',
    ['A [%clk 0:01:00]', 'B [%eval 0.1] [%clk 0:02:00]', 'A [%eval 0.2]'] => 'A B [%clk 0:01:00] [%eval 0.1]',
    ['[%cal Ge2e4]', '[%cal Rd2d4,Ge2e4] [%csl Rd5]'] => '[%cal Ge2e4,Rd2d4] [%csl Rd5]',
    ['[%timestamp 1] [%own a]', '[%timestamp 2] [%own b]'] => '[%timestamp 1] [%own a] [%own b]',
    ['A', '+0.13/12 0.29s', '+0.20/11 1s, B'] => '+0.13/12 0.29s A B'
  }.each do |texts, merged|
    it "makes #{merged.inspect} of #{texts}, however often they are merged in" do
      games = texts.map { commented(_1) }
      tree = described_class.merge(games)
      again = described_class.merge([parse_one(tree.to_pgn), *games, tree])
      expect(comments(tree) + comments(again)).to all(eq(merged))
    end
  end

  it 'finds the sentences of a game that has grown since, but keeps words that are part of another sentence' do
    games = PGN.parse('1. e4 { Sharp. Best by test. } e5 { not good } * 1. e4 { Best by test. } e5 { good } 2. f4 *')
    expect(described_class.merge(games).moves.map(&:comment)).to eq(['Sharp. Best by test.', 'not good good', nil])
  end

  it 'keeps a comment that is part of a sentence, though all else in its game is there' do
    [['not good', 'good'], ['good', 'not good'], ['wins a pawn', 'wins'], ['a bad move', 'bad']].each do |texts|
      expect(comments(described_class.merge(texts.map { commented(_1) }))).to all(eq(texts.join(' ')))
    end
  end

  it 'remembers what it joined, through later merges' do
    games = ['not good', 'good', 'main line'].map { commented(_1) }
    tree = described_class.merge([described_class.merge(games).dup, parse_one('1. c4 *')])
    games.each { expect(described_class.merge([tree, _1]).to_pgn).to eq(tree.to_pgn) }
  end

  it 'does not add for ever what it cannot tell in a saved tree' do
    tree = 3.times.inject(commented('not good')) do |saved, _|
      parse_one(described_class.merge([saved, commented('good')]).to_pgn)
    end
    expect(comments(tree)).to all(eq('not good good'))
  end

  [['1. d4 d5 *', '1. d4 Nf6 ({S} 1... d5) *'], ['{G} 1. d4 *', '1. e4 ({S} 1. d4) *'],
   ['1. d4 (1. e4) d5 *', '1. d4 {a} Nf6 ({s} 1... d5) *', '1. d4 e6 ({t} 1... d5) *']].each do |texts|
    it "finds the starting comments of #{texts} in the saved tree" do
      games = texts.map { parse_one(_1) }
      tree = described_class.merge(games)
      saved = parse_one(tree.to_pgn)
      expect(tree.to_pgn).to match(/\{ (S|s t) \}/)
      expect(described_class.merge([saved, *games]).to_pgn).to eq(saved.to_pgn)
      expect(described_class.merge([tree, *games]).to_pgn).to eq(tree.to_pgn)
    end
  end
end
