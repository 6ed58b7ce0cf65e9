# frozen_string_literal: true

require 'zlib'

RSpec.describe 'shards' do
  include Databases::Folder

  def shards(paths, count, **options) = (1..count).map { |number| filtered(paths, shard: [number, count], **options) }

  let(:games) { Array.new(12) { |number| tagged_game("Game #{number}") } }

  it 'join to the whole for any number of them' do
    path = file('games.pgn', games.join)
    [1, 2, 3, 7, 12, 100].each { |count| expect(shards(path, count).join).to eq(games.join) }
    expect(shards(file('pair.pgn', pair = games.first(2).join), pair.size + 5).join).to eq(pair)
    expect(shards(path, 3).map { |text| PGN.parse(text).size }).to all(be_between(3, 5))
  end

  it 'cut no comment that looks like tags, and keep a banner with the first game' do
    quoting = tagged_game('Quoting', %(1. e4 { as in\n1. d4 1-0\n\n[Event "Quoted"]\n[Site "Here"]\n\n1. c4 } e5 1-0))
    [0, 1].product(["\n", "\r\n"]).each do |padding, newline|
      text = "Collected games\nDownloaded in 2021\n\n#{' ' * padding}#{quoting * 3}#{games.first}".gsub("\n", newline)
      parts = shards(file('games.pgn', text), 150).reject(&:empty?)
      expect(parts.join).to eq(text)
      expect(parts.map { |part| events(PGN.parse(part)) }).to eq([%w[Quoting], %w[Quoting], %w[Quoting], ['Game 0']])
    end
  end

  it 'agree on their borders among lines of any length' do
    random = Random.new(9)
    text = Array.new(14) { |number| tagged_game(number, "1. e4 {#{'x' * random.rand(200_000)}} 1-0") }.join
    path = file('long.pgn', text)
    [2, 5, 41].each { |count| expect(shards(path, count).join == text).to be(true) }
  end

  it 'deal out whole what cannot be cut, in order' do
    paths = [file('a.gz', Zlib.gzip(games[0, 3].join)), file('empty.pgn', ''), file('b.pgn', games[3, 3].join.chomp),
             file('c.pgn', "\uFEFF#{games[6, 3].join}".encode('UTF-16LE')), file('d.gz', Zlib.gzip(games[9, 3].join))]
    [2, 3, 5, 40].each { |count| expect(shards(paths, count).join).to eq(games.join) }
    expect(shards([paths.first, paths.last], 2)).to eq([games[0, 3].join, games[9, 3].join])
    expect((1..3).map { |number| PGN.count(StringIO.new(games.join), shard: "#{number}/3") }.sort).to eq([0, 0, 12])
  end

  it 'give each game the name that it has in the whole' do
    path = file('games.pgn', games.join.gsub('Game', 'Partie é').encode('ISO-8859-1'))
    [{}, { encoding: 'ISO-8859-1' }].each do |options|
      rows = ->(shard) { StringIO.new.tap { PGN.export(path, _1, to: :jsonl, shard:, **options) }.string }
      expect((1..4).map { |number| rows["#{number}/4"] }.join).to eq(rows[nil])
    end
  end

  it 'say from which byte an error is placed' do
    path = file('games.pgn', games[0] + games[1] + tagged_game('Bad', '1. e5 *') + games[2])
    start = games[0].size * 2
    expect { PGN.count(path, shard: '2/2', validate: true) }
      .to raise_error(PGN::ParseError, /games.pgn:8:4: game 1: illegal move.*from byte #{start}\)/)
  end

  it 'refuse a file that is not PGN once, and a missing one each time' do
    errors = []
    shards(file('prose.txt', "Dear reader,\n" * 50), 4, on_error: errors.method(:push))
    expect(errors.map(&:reason)).to match([/not PGN/])
    expect { PGN.count([file('a.pgn', games.join), file('missing')], shard: '1/9') }.to raise_error(Errno::ENOENT)
  end

  it 'are numbered from 1', :untyped do
    ['0/2', '3/2', '1/0', '1', 'a/b', [1], [1.0, 2], 2].each do |shard|
      expect { PGN.count([], shard:) }.to raise_error(PGN::InvalidArgumentError, /not a shard/)
    end
  end
end
