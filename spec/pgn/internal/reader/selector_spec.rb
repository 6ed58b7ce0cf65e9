# frozen_string_literal: true

require 'json'
require 'set'
require 'timeout'

RSpec.describe 'choosing games' do
  include Databases::Folder
  include CommandLine

  let(:samples) { File.join(CommandLine::ROOT, 'data/samples/classics.pgn') }

  # How many games each way of reading chooses.
  def counts(path, **options)
    [PGN.foreach(path, **options).count, PGN.read(path, **options).size,
     PGN.parse(File.binread(path), **options).size, PGN.count(path, **options), PGN.check(path, **options).games,
     PGN.stats(path, **options)[:games], PGN.filter(path, StringIO.new, **options),
     PGN.export(path, StringIO.new, threads: 2, **options)].uniq
  end

  it 'takes a criterion as a keyword, in where: and in a query' do
    wanted = File.read(samples).scan(/^\[(?:White|Black) "[^"]*Anderssen/).size
    [{ player: 'anderssen' }, { where: { player: 'anderssen' } }, { where: { 'player' => 'anderssen' } },
     { where: PGN::Query.new(player: 'anderssen') }].each { expect(counts(samples, **_1)).to eq([wanted]) }
  end

  it 'takes lambdas, patterns and sets for tags, and asks only about games that could match' do
    path = file('a.pgn', (1..3000).map { tagged_game(_1.to_s, Round: (_1 % 3).to_s) }.join)
    asked = []
    even = ->(event) { asked.push(event) && event.to_i.even? }

    expect(counts(path, where: { 'Round' => '0', 'Event' => even })).to eq([500])
    expect(asked.map { _1.to_i % 3 }.uniq).to eq([0])
    expect(counts(path, tag: { 'Event' => [/\A1\z/, Set['2'], 3] })).to eq([3])
    expect(counts(path, where: { 'Event' => even, limit: 7 })).to eq([7])
  end

  it "raises a lambda's own error" do
    %i[count read].each do |way|
      expect { PGN.send(way, samples, where: { 'White' => ->(_) { raise KeyError } }) }.to raise_error(KeyError)
    end
  end

  it 'finds a tag in any case, and prefers the case that was given' do
    path = file('a.pgn', %([white "a"]\n[White "b"]\n*\n\n[WHITE "a"]\n*\n))
    expect([{ 'White' => 'a' }, { 'white' => 'a' }, { white: /\Aa/ }].map { counts(path, where: _1) })
      .to eq([[1], [2], [2]])
  end

  it 'lets a keyword replace the same criterion in where:, and refuses a tag that is given twice' do
    [{ player: 'nobody' }, PGN::Query.new(player: 'nobody')].each do |where|
      expect(counts(samples, where:, player: 'morphy')).to eq([1])
    end
    twice = { White: /A/, 'White' => /M/ }
    expect { PGN.count(samples, where: twice) }.to raise_error(PGN::Error, /White is given twice/)
  end

  it 'takes a Symbol for a tag if its test does not suit the criterion' do
    expect(counts(samples, where: { white: Set['Morphy, Paul'], eco: 'A00'...'E99' })).to eq([1])
  end

  it 'does not let a filter that chooses nothing empty its input' do
    path = file('a.pgn', text = tagged_game('a'))
    expect(pgn2('filter', path, '--tag', 'whte=x', '-o', path).to_a).to match([2, '', /no game matches/])
    expect { PGN.filter(path, path, player: 'x') }.to raise_error(PGN::InvalidArgumentError, /no game matches/)
    expect(File.read(path)).to eq(text)
  end

  it 'builds a book from the chosen games' do
    path = file('a.pgn', tagged_game('a', '1. e4 1-0') + tagged_game('b', '1. d4 d5 1/2-1/2'))
    expect(PGN::Polyglot.build(path, file('b.bin'), min_games: 1, where: { 'Event' => 'b' })).to eq(2)
  end

  it 'counts a game with a mistyped move whether or not it has a result, and refuses it when asked to validate' do
    ['', ' *', " 1-0\n\n#{' ' * 200}"].product(['Nf9 Nc6', 'Nf9', 'Nf9 Nc6 3. Bb9', '@', 'Nf3 ($1)']) do |ending, word|
      text = "1. e4 e5 2. #{word}#{ending}"
      expect([[], ['--validate']].map { pgn2('count', *_1, stdin: text).stdout }).to eq(%W[1\n 0\n])
    end
  end

  it 'reports damage that follows a mistyped move, even in a game that is not chosen' do
    text = "[White \"a\"]\n\n1. e4 Nf9 {open"
    expect { PGN.parse(text, white: 'b') }.to raise_error(PGN::ParseError, /unclosed comment/)
  end

  it 'hears a timeout while it passes over games' do
    endless = Class.new { def read(_length) = @read ||= "[White \"a\"]\n\n1. e4 *\n\n" * 500 }.new
    expect { Timeout.timeout(0.05) { PGN.read(endless, white: 'b') } }.to raise_error(Timeout::Error)
  end

  describe 'unique_by' do
    let(:text) { [%w[a b], %w[a c], %w[a b]].map { |white, black| tagged_game('x', White: white, Black: black) }.join }

    it 'finds tags in any case' do
      expect(counts(file('a.pgn', text), unique_by: 'white,BLACK')).to eq([2])
    end

    it 'refuses a name that no game has, and changes nothing' do
      path = file('a.pgn', text)
      run = pgn2('filter', path, '--unique-by', 'white,blakc', '-o', path)
      expect([run.status, File.read(path)]).to eq([2, text])
      expect(run.stderr).to include('blakc')
      expect { PGN.read(path, unique_by: 'blakc') }.to raise_error(PGN::InvalidArgumentError, /blakc/)
    end

    it 'accepts a name that only other games or other shards have' do
      expect(counts(samples, unique_by: 'WhiteElo', player: 'morphy')).to eq([1])
      expect(pgn2('count', samples, '--unique-by', 'WhiteElo', '--shard', '1/2').to_a).to eq([0, "3\n", ''])
    end

    it 'keeps each game that has none of the tags' do
      expect(counts(file('a.pgn', text + (tagged_game('y', GameId: '1') * 2)), unique_by: 'GameId')).to eq([4])
    end
  end

  it 'exports wide rows a few at a time' do
    value = 'x' * 50_000
    moves = "#{'Nf3 Nf6 Ng1 Ng8 ' * 50}*"
    writes = []
    output = Class.new { define_method(:write) { |text| writes << text } }.new
    text = tagged_game('a') + tagged_game(value, moves) + tagged_game('b')
    PGN.export(StringIO.new(text), output, to: :jsonl, per: :move, tags: 'Event')

    expect(writes.map(&:bytesize).max).to be < 2 * value.size
    expect(writes.join.lines.map { JSON.parse(_1).values_at('ply', 'Event') })
      .to eq([[1, 'a'], [2, 'a'], *(1..200).map { [_1, value] }, [1, 'b'], [2, 'b']])
  end

  describe 'PGN.check' do
    let(:path) { file('a.pgn', tagged_game('a', '1. e4 e4 *') + tagged_game('b', '1. f3 e5 2. g4 Qh4# 1-0')) }

    it 'gathers the errors and the warnings' do
      found = PGN.check(path)
      expect([found.games, found.bad, found.ok?]).to eq([2, 1, false])
      expect((found.errors + found.warnings).map { [_1.class, _1.game_number] })
        .to eq([[PGN::ParseError, 1], [PGN::ParseWarning, 2]])
    end

    it 'hands them on when asked to' do
      seen = []
      found = PGN.check(path, on_error: seen.method(:push), on_warning: seen.method(:push))
      expect([seen.size, found.bad, found.errors, found.warnings]).to eq([2, 1, [], []])
    end
  end
end
