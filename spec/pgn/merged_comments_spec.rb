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
end
