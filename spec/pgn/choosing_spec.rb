# frozen_string_literal: true

RSpec.describe 'the ways of choosing games' do
  include Databases::Folder

  def games_with(tag, values) = values.map { |value| tagged_game(value, tag => value) }.join

  def games_of(**movetexts) = movetexts.map { |event, movetext| tagged_game(event, movetext) }.join

  let(:illegal) { tagged_game('illegal', '1. e4 e5 2. Ke3 1-0') }
  let(:nine) { (1..9).map { tagged_game(_1.to_s, _1.odd? ? '1. e4 1-0' : '1. d4 0-1') }.join }

  it 'finds a name whatever its accents, word order and spacing' do
    richards = ['Rapport,R', 'Rapport, Richard', 'Richard Rapport']
    text = games_with(:White, [*richards, 'Rapport,Jovana', 'Sørensen, Łukasz'])
    ['Rapport, R', 'rapport,r', 'R.Rapport', ' r  rapport'].each do |player|
      expect(chosen(text, player:)).to eq(richards)
    end
    expect(chosen(text, white: 'lukasz sorensen')).to eq(['Sørensen, Łukasz'])
  end

  describe 'opponent' do
    let(:text) do
      [%w[Tal Keres], %w[Keres Tal], %w[Tal Euwe], ['Tal, Keres', 'Euwe'], %w[Tal Tal]]
        .each_with_index.map { |(white, black), at| tagged_game(at, White: white, Black: black) }.join
    end

    it "is the other side's name" do
      expect(%i[player white black].map { chosen(text, _1 => 'tal', opponent: 'keres') }).to eq([%w[0 1], %w[0], %w[1]])
      expect(chosen(text, player: 'tal', opponent: 'tal')).to eq(%w[4])
      expect(chosen(text, player: %w[tal keres])).to eq(%w[0 1 3])
    end

    it 'needs a side to be the other of' do
      [{}, { white: 'a', black: 'b' }].each do |sides|
        expect { PGN::Query.new(opponent: 'c', **sides) }.to raise_error(PGN::InvalidArgumentError, /needs player/)
      end
    end
  end

  it "takes part of the event's name, while a Hash still asks for the whole tag" do
    text = games_with(:Event, ['Zürich 1953', 'Zurich', '?'])
    expect([chosen(text, event: 'ZURICH'), chosen(text, event: '?')]).to eq([['Zürich 1953', 'Zurich'], []])
    expect([:event, 'event'].map { events(PGN.parse(text, where: { _1 => 'Zurich' })) }).to all(eq(['Zurich']))
  end

  it 'takes the position after some moves, by any move order' do
    text = games_of(a: '1. e4 c5 2. Nf3 *', b: '1. Nf3 c5 2. e4 d6 *', c: '1. e4 c5 *')
    ['1. e4 c5 2. Nf3', %w[g1f3 c7c5 e2e4]].each { expect(chosen(text, moves: _1)).to eq(%w[a b]) }
    expect { PGN::Query.new(moves: 'e4 e4') }.to raise_error(PGN::IllegalMoveError)
  end

  it 'goes by the moves for the name of the opening, and for a code that no tag gives' do
    text = tagged_game('untagged', '1. d4 Nf6 2. c4 g6 3. Nc3 d5 *') + tagged_game('unknown', '1. e4 c5 *', ECO: '?') +
           tagged_game('mistagged', '1. e4 c5 *', ECO: 'D80', Opening: 'Grünfeld Defense') +
           tagged_game('king', '1. e4 e5 2. f4 *')
    expect([chosen(text, eco: 'D80'), chosen(text, eco: 'B2,C3')]).to eq([%w[untagged mistagged], %w[unknown king]])
    expect(['GRUNFELD defence', 'kings gambit'].map { chosen(text, opening: _1) }).to eq([%w[untagged], %w[king]])
  end

  it 'finds an opening without the word that ends the name of its family' do
    text = games_of(winawer: '1. e4 e6 2. d4 d5 3. Nc3 Bb4 *', advance: '1. e4 e6 2. d4 d5 3. e5 *')
    ['french winawer', 'French Defense: Winawer'].each { expect(chosen(text, opening: _1)).to eq(%w[winawer]) }
  end

  it 'takes several queries, each of which must hold' do
    expect(events(PGN.parse(nine, where: ['Event > 6', 'position(Pe4)']))).to eq(%w[7 9])
  end

  it 'takes any of several speeds' do
    text = games_with(:TimeControl, %w[15+0 120+1 120+2 600 1500 - ?])
    expect(chosen(text, speed: 'Blitz, rapid')).to eq(%w[120+2 600])
    expect(chosen(text, speed: %i[ultrabullet correspondence])).to eq(%w[15+0 -])
    expect { PGN::Query.new(speed: :slow) }.to raise_error(PGN::InvalidArgumentError, /not a speed: one of ultra/)
  end

  describe 'the query language' do
    it 'is taken as text, from a file and as a query' do
      text = 'Event < 6 and position(Pe4) // the first few'
      files = %w[UTF-8 UTF-16LE].map { file(_1, "\uFEFF#{text}\r\n".encode(_1)) }
      [{ where: text }, { where: PGN::Query.parse(text) }, *files.map { { where_file: _1 } }].each do |options|
        expect([events(PGN.parse(nine, **options)), PGN.count(StringIO.new(nine), **options)]).to eq([%w[1 3 5], 3])
      end
    end

    it 'merges with other texts and criteria, all of which must hold' do
      query = PGN::Query.parse('Event > 2 // late').merge(PGN::Query.parse('Event < 8'), PGN::Query.new(moves: 'd4'))
      expect(events(PGN.parse(nine, where: query))).to eq(%w[4 6])
      expect(events(PGN.parse(nine, where: query, where_file: file('q', 'Event != 4')))).to eq(%w[6])
      expect([PGN::Query.new(**query.to_h), query.merge(where: nil)]).to eq([query, PGN::Query.new(moves: 'd4')])
    end

    it 'keeps the tests of both queries where they have the same criterion' do
      one = PGN::Query.new(player: 'tal', min_elo: 2500, since: '1960.05', until: 1970, limit: 3, tag: { A: 1 })
      other = PGN::Query.new(player: 'keres', min_elo: 2400, since: 1960, until: '1970.02', limit: 5, tag: { B: 2 })
      both = one.merge(player: %w[tal keres], until: '1970.02', tag: { B: 2 })
      expect([one.merge(other), other.merge(one)]).to eq([both, both.merge(player: %w[keres tal])])
    end

    it 'does not merge queries that no single one can stand for' do
      { 'both have result' => [{ result: '1-0' }, { result: '0-1' }], 'tag A' => [{ tag: { A: 1 } }, { tag: { A: 2 } }],
        'invert in one' => [{ where: 'plies > 1' }, { white: 'a', invert: true }],
        'opponent in one' => [{ player: 'a', opponent: 'b' }, { player: 'c' }] }.each do |reason, pair|
        queries = pair.map { PGN::Query.new(**_1) }
        expect { queries.reduce(:merge) }.to raise_error(PGN::InvalidArgumentError, /#{reason}/)
      end
      inverted = PGN::Query.new(moves: 'e4', invert: true).merge(PGN::Query.new(limit: 2))
      expect(events(PGN.parse(nine, where: inverted))).to eq(%w[2 4])
    end

    it 'is refused before any game is read, with the place of the mistake' do
      expect { PGN.foreach('absent.pgn', where: "plies > 1 and\nposition(chek)") }
        .to raise_error(PGN::QueryError, /"check".*\n  position\(chek\)\n {11}\^/) do |error|
          expect([error.line, error.column]).to eq([2, 10])
        end
      expect { PGN::Query.new(where_file: file('q', 'plies >')) }.to raise_error(PGN::QueryError, %r{/q: line 1})
      expect { PGN::Query.new(where_file: '/dev/zero') }.to raise_error(PGN::QueryError, /64 KiB/)
    end
  end

  describe 'games' do
    it 'takes numbers and ranges in any order' do
      ['8-,3,2-4', [3, 2...5, 8..], ['2, 3-4', 8, 9, 99]].each { expect(chosen(nine, games: _1)).to eq(%w[2 3 4 8 9]) }
    end

    it 'counts every game, and reports no illegal move in one that is left out' do
      expect(chosen(illegal + nine + illegal, games: 2..5, result: '1-0', min_plies: 1)).to eq(%w[1 3])
    end

    it 'goes with the tests that Ruby makes' do
      expect(chosen(nine, games: 2..6, tag: { Event: /[1-3]/, Round: ->(_) { true } })).to eq(%w[2 3])
    end

    it 'stops reading after the last' do
      endless = Class.new { def read(_length) = @read ||= "[White \"a\"]\n\n1. e4 *\n\n" * 500 }.new
      expect([PGN.read(endless, games: 900).size, PGN.count(endless, games: '1,20000', threads: 2)]).to eq([1, 2])
    end

    it 'refuses what is no number from 1', :untyped do
      [0, '5-3', 'a', '', 1.5, 'a'..'b', -1, 3...3].each do |games|
        expect { PGN::Query.new(games:) }.to raise_error(PGN::InvalidArgumentError)
      end
    end
  end

  describe 'invert' do
    it 'chooses the games that fail any test, or lack its value' do
      expect(chosen(nine, invert: true, games: 1..5, moves: 'e4')).to eq(%w[2 4 6 7 8 9])
      expect(chosen(nine, invert: true, min_elo: 1).size).to eq(9)
      expect(chosen(nine, invert: true)).to be_empty
    end

    it 'comes before unique and limit, and does not turn them round' do
      expect(chosen(nine, invert: true, games: 1, unique: true)).to eq(%w[2 3])
      expect(chosen(nine, invert: true, result: '1-0', limit: 2)).to eq(%w[2 4])
      expect { PGN::Query.new(invert: true, sample: 3) }.to raise_error(PGN::InvalidArgumentError, /needs a test/)
    end

    it "leaves explore's position alone" do
      text = games_of(a: '1. d4 d5 0-1', b: '1. e4 e5 1-0', c: '1. e4 c5 0-1')
      moves = PGN.explore(StringIO.new(text), moves: 'e4', result: '1-0', invert: true, limit: 1)
      expect(moves.map { _1[:san] }).to eq(['c5'])
    end
  end

  describe 'sample' do
    it 'draws so many of the chosen games, in their order, and others for another seed' do
      samples = (0..9).map { |seed| chosen(nine, sample: 3, seed:, result: '1-0') }
      expect(samples).to all(satisfy { |sample| sample.size == 3 && sample == (%w[1 3 5 7 9] & sample) })
      expect(samples.uniq.size).to be > 3
      expect([0, 99].map { chosen(nine, sample: _1).size }).to eq([0, 9])
    end

    it 'comes after unique and before limit' do
      expect(chosen(nine, sample: 2, unique: true)).to eq(%w[1 2])
      expect(chosen(nine, sample: 5, limit: 2)).to eq(chosen(nine, sample: 5).first(2))
    end

    it 'never draws a bad game' do
      text = (illegal * 20) + nine
      expect(events(PGN.parse(text, sample: 9, on_error: :skip))).to eq(('1'..'9').to_a)
      expect(PGN.count(StringIO.new(text), sample: 10, on_error: :skip)).to eq(9)
    end

    it 'holds its games through collections', :gc_stress do
      expect([PGN.read(Games::SAMPLES, sample: 2).size, PGN.stats(Games::SAMPLES, sample: 2)[:games]]).to eq([2, 2])
    end

    it 'gives every output and sum the same games, on any number of threads', :corpus do
      paths = %w[twic lichess].map { corpus("games/#{_1}.pgn") }
      drawn = { sample: 150, seed: 7, min_plies: 20, games: '100-' }
      kept = file('kept.pgn', filtered(paths, **drawn, threads: 1))
      joined = paths.map { File.binread(_1) }.join("\n")
      expect(PGN.parse(joined, **drawn).map(&:tags)).to eq(PGN.read(kept).map(&:tags)).and have_attributes(size: 150)
      expect(filtered(paths, **drawn, threads: 5)).to eq(File.binread(kept))
      %i[stats explore training_data].each do |method|
        expect(PGN.public_send(method, paths, **drawn, threads: 3)).to eq(PGN.public_send(method, kept))
      end
      books = { paths => drawn, kept => {} }.map do |sources, options|
        StringIO.new.tap { PGN::Polyglot.build(sources, _1, **options) }.string
      end
      expect(books.uniq.size).to eq(1)
    end
  end

  it 'refuses numbers and samples in a shard' do
    %i[games sample].each do |name|
      expect { PGN.count(Games::SAMPLES, name => 1, shard: '1/2') }.to raise_error(PGN::InvalidArgumentError, /shard/)
    end
  end
end
