# frozen_string_literal: true

require 'yaml'

RSpec.describe PGN::Game, 'its result' do
  def copies(game)
    [game, game.dup, game.dup.freeze, Marshal.load(Marshal.dump(game)), YAML.unsafe_load(game.to_yaml),
     described_class.from_h(game.to_h), parse_one(game.to_pgn), parse_one(game.to_pgn(format: :export)),
     game.lines.first, PGN.merge([game])]
  end

  {
    'a tag given to new' => -> { PGN::Game.new(%w[e4], { 'Result' => '1-0' }) },
    'a tag beside *' => -> { PGN::Game.new(%w[e4], { 'Result' => '1-0' }, '*') },
    'the third argument' => -> { PGN::Game.new(%w[e4], nil, '1-0') },
    'the third argument, against a tag' => -> { PGN::Game.new(%w[e4], { 'Result' => '0-1' }.freeze, '1-0') },
    'the keyword' => -> { PGN::Game.new(%w[e4], tags: { 'White' => 'Tal' }, result: '1-0') },
    'result=' => -> { PGN.parse('[Result "0-1"] 1. e4 0-1').first.tap { _1.result = '1-0' } },
    'an edit of the tags' => -> { PGN.parse('[Result "0-1"] 1. e4 0-1').first.tap { _1.tags['Result'] = '1-0' } },
    'an edit of the string' => -> { PGN::Game.new(%w[e4]).finish('0-1').tap { _1.tags['Result'].reverse! } },
    'tags=' => -> { PGN.parse('1. e4 0-1').first.tap { _1.tags = { 'Result' => '1-0' } } }
  }.each do |way, make|
    it "is one fact in every format when set by #{way}" do
      expect(copies(make.call)).to all(have_attributes(result: '1-0', tags: include('Result' => '1-0'), winner: :white))
    end
  end

  it 'is taken back through either' do
    games = Array.new(3) { parse_one('[Result "1-0"] 1. e4 1-0') }
    games[0].result = '*'
    games[1].tags['Result'] = '*'
    games[2].result = nil
    expect(games.flat_map { copies(_1) }).to all(have_attributes(over?: false))
  end

  it 'reads the tag as the reader does' do
    expect(described_class.new([], { result: '½-½' })).to have_attributes(result: '1/2-1/2', over?: true)
  end

  it 'outlives tags that do not state it' do
    expect(described_class.new([], { 'Result' => '1-0' }).tap { _1.tags = {} }.result).to eq('1-0')
  end

  it "leaves the caller's Hash alone" do
    tags = { 'Result' => '*' }
    games = [described_class.new([], tags, '1-0'), described_class.new([], tags).tap { _1.result = '0-1' }]
    expect([tags, *games.map(&:result)]).to eq([{ 'Result' => '*' }, '1-0', '0-1'])
  end

  it 'keeps both sides of a contradiction that was read or stored' do
    expect(copies(parse_one('[Result "1-0"] 1. e4 0-1')).first(7))
      .to all(have_attributes(result: '0-1', tags: { 'Result' => '1-0' }))
  end

  describe '.new' do
    it 'needs no argument' do
      expect(described_class.new.push('e4').to_pgn).to eq(%([Result "*"]\n\n1. e4 *\n))
    end

    it 'takes each argument as a keyword' do
      expect(described_class.new(moves: %w[e4], tags: { 'A' => '1' }, comment: 'Hi', pgn: 'x'))
        .to have_attributes(moves: %w[e4], tags: { 'A' => '1' }, comment: 'Hi', pgn: 'x')
    end

    it 'takes tags without braces', :untyped do
      expect(described_class.new([], 'White' => 'A', Black: 'B').tags).to eq('White' => 'A', Black: 'B')
    end

    it 'refuses an argument that is given twice' do
      expect { described_class.new([], nil, '1-0', result: '0-1') }.to raise_error(ArgumentError, /result .* twice/)
    end
  end

  it 'leaves no draw to claim once it is decided, until the game is reopened' do
    game = described_class.new(%w[Nf3 Nf6 Ng1 Ng8] * 2, { 'Result' => '*' })
    expect(game.finish('0-1', termination: 'resigned').claimable_draws).to eq([])
    expect(game.reopen).to have_attributes(claimable_draws: [:threefold_repetition], tags: { 'Result' => '*' },
                                           result: '*', over?: false)
  end

  it 'keeps the claim that explains a draw' do
    game = parse_one("#{'Nf3 Nf6 Ng1 Ng8 ' * 2} 1/2-1/2")
    expect(game.claimable_draws).to eq([:threefold_repetition])
  end

  it 'is no draw when the fiftieth move mates' do
    game = described_class.new(%w[Ra8], { 'FEN' => '7k/8/6K1/8/8/8/8/R7 w - - 99 80' })
    expect(game).to have_attributes(claimable_draws: [], outcome: :checkmate, winner: :white)
  end

  it 'counts repetitions of the last position, rights included' do
    line = %w[Nf3 Nf6 Ng1 Ng8] * 2
    expect([0, 3, 4, 8].map { described_class.new(line.first(_1)).repetitions }).to eq([1, 1, 2, 3])
    expect(described_class.new(%w[e4 e5 Ke2 Ke7 Ke1 Ke8]).repetitions).to eq(1)
  end

  it 'follows a Hash of tags that was taken before the result was set' do
    [-> { _1.result = '1-0' }, -> { _1.finish('*').finish('1-0') }].each do |ending|
      game = described_class.new(%w[e4], { 'White' => 'a', 'Site' => 's' })
      tags = game.tags
      ending.call(game)
      game.tags['Round'] = '1'
      tags.merge!('Black' => 'b').delete('Site')
      expect([game.dup, game].map(&:tags))
        .to all(eq('White' => 'a', 'Black' => 'b', 'Round' => '1', 'Result' => '1-0'))
    end
  end

  it 'has tags to write to, unless it was made from moves alone' do
    games = [described_class.new, described_class.new(moves: %w[e4]), described_class.new([], comment: 'x')]
    expect([*games, described_class.new([])].map(&:tags)).to eq([{}, {}, {}, nil])
  end

  it 'drops a termination under any spelling of its name', :untyped do
    [:Termination, 'termination'].each do |name|
      game = described_class.new([], { 'Result' => '1-0', name => 'time forfeit' })
      expect(game.dup.finish('1-0', termination: 'normal').tags).to eq('Result' => '1-0', name => 'normal')
      expect(game.reopen.tags).to eq('Result' => '*')
    end
  end

  it 'settles a contradiction through result=' do
    expect(copies(parse_one('[Result "0-1"] 1. e4 1-0').tap { _1.result = '0-1' }).map(&:result)).to all(eq('0-1'))
  end
end
