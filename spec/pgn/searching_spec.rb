# frozen_string_literal: true

require 'zlib'

RSpec.describe 'searching databases' do
  include Databases::Folder

  let(:illegal) { tagged_game('illegal', '1. e4 e5 2. Ke3 1-0') }

  describe 'PGN.count' do
    it 'takes paths and streams, a query, a Hash of tags, or criteria' do
      query = PGN::Query.new(player: 'anderssen')
      expect(PGN.count([Games::SAMPLES, StringIO.new(Zlib.gzip(tagged_game('a')))])).to eq(6)
      expect(PGN.count(Games::SAMPLES, where: query)).to eq(2)
      expect(PGN.count(Games::SAMPLES, where: query, until: 1851)).to eq(1)
      expect(PGN.count(Games::SAMPLES, where: { 'WhiteElo' => 2800.. })).to eq(1)
    end

    it 'checks moves only when it needs them, or is asked to' do
      text = illegal + tagged_game('mistyped', '1. e4 Qz9 1-0')
      counts = [{}, { validate: true }, { min_plies: 1 }, { strict: true }]
               .map { |options| PGN.count(StringIO.new(text), on_error: :skip, **options) }
      expect(counts).to eq([2, 0, 0, 0])
    end

    it 'differs from PGN.stats, which replays unless told not to' do
      games = [{}, { validate: false }].map { PGN.stats(StringIO.new(illegal), on_error: :skip, **_1)[:games] }
      expect(games).to eq([0, 1])
    end

    it 'always reports a damaged game, and another variant' do
      [tagged_game('a', '1. e4 { e5 1-0'), tagged_game('a', Variant: 'Bughouse'), '1. e4 e5 2. N'].each do |text|
        expect { PGN.count(StringIO.new(text)) }.to raise_error(PGN::ParseError)
      end
    end

    it 'stops at the limit, before later errors and later files' do
      endless = Object.new
      endless.define_singleton_method(:read) do |_|
        %([Event "a"]\n[Site "b"]\n[White "c"]\n[Black "d"]\n\n1. e4 *\n\n) * 99
      end
      expect(PGN.count([endless, file('missing')], limit: 5000)).to eq(5000)
      expect(PGN.count(StringIO.new((tagged_game('a') * 2) + illegal), limit: 2, validate: true)).to eq(2)
      expect do
        PGN.count(StringIO.new(illegal + tagged_game('a')), limit: 1, validate: true)
      end.to raise_error(PGN::ParseError)
    end
  end

  describe 'PGN.filter' do
    it 'copies games as written' do
      odd = %([White "Zo\xEB"]  [Black "B"]\r\n\r\n1.e2-e4   {kept}\r\n1 - 0\r\n\r\n\r\n).b
      expect(filtered(StringIO.new(tagged_game('a') + odd), white: 'zoë')).to eq(odd)
    end

    it 'lets no two games run together' do
      texts = ['1. e4 e5', 'd4 d5', '1. c4 1-0', '[White "A"]', %([Black "B"]\n\n1. g3 ; note),
               "{first} 1. b3\n\n-----\n", %([Round "1"]\r\n\r\n)]
      shapes = texts.to_h { |text| [text, game_shape(parse_one(text))[0, 3]] }
      texts.product(texts).each do |pair|
        games = PGN.parse(filtered(pair.map { |text| StringIO.new(text) }))
        expect(games.map { |game| game_shape(game)[0, 3] }).to eq(shapes.values_at(*pair))
      end
    end

    it 'keeps games apart when the one between them goes' do
      text = %([Event "a"]\n[White "A"]\n\n[Event "b"]\n\n1. e4 1-0\n\n1. d4 *) +
             %([Event "c"]\n1. c4\n[Event "d"]\n1. g3 1-0\n1. b3 *)
      expect(PGN.parse(filtered(StringIO.new(text),
                                result: '*')).map(&:uci_moves)).to eq([[], %w[d2d4], %w[c2c4], %w[b2b3]])
    end

    it 'writes the games before a bad one to an IO, but leaves a path as it was' do
      source = file('games.pgn', tagged_game('a') + illegal + tagged_game('b'))
      [io = StringIO.new, source].each do |output|
        expect do
          PGN.filter(source, output)
        end.to raise_error(PGN::ParseError)
      end
      expect([io.string, PGN.count(source)]).to eq([tagged_game('a'), 3])
    end
  end

  describe 'PGN.stats' do
    it 'sums up results, lengths, ratings and names' do
      text = tagged_game('a', '1. e4 1-0', White: 'Tal', WhiteElo: 2700, BlackElo: 2600, ECO: 'B00', Opening: 'King') +
             tagged_game('b', '1. e4 c5 (1... e5) 1/2-1/2', White: 'Keres', Black: 'Tal', WhiteElo: 2000, ECO: 'B20') +
             tagged_game('c', '1. e4 c5 2. c3 d5 3. exd5 1-0', White: '?', Black: '?',
                                                               ECO: 'B20') + tagged_game('d', '*', White: nil,
                                                                                                   Black: nil)
      expect(PGN.stats(StringIO.new(text), top: 2)).to eq(
        games: 4, results: { '1-0' => 2, '1/2-1/2' => 1, '0-1' => 0, '*' => 1 },
        plies: { count: 4, min: 0, median: 1.5, mean: 2.0, max: 5 },
        ratings: { count: 3, min: 2000, median: 2600.0, mean: 2433.33, max: 2700 },
        players: [{ name: 'Tal', games: 2 }, { name: 'Black', games: 1 }],
        openings: [{ name: 'King', games: 1 }, { name: 'Sicilian Defense', games: 1 }],
        eco: [{ name: 'B20', games: 2 }, { name: 'B00', games: 1 }], shortfall: 0
      )
    end

    it 'has no averages for no games' do
      expect(PGN.stats([])).to include(games: 0, plies: include(mean: nil), players: [])
    end
  end

  describe 'PGN.explore' do
    let(:text) do
      tagged_game('a', '1. d4 Nf6 2. c4 e6 1-0', WhiteElo: 1000, BlackElo: 2000) +
        tagged_game('b', '1. c4 Nf6 2. d4 e6 1/2-1/2', BlackElo: 2101) + tagged_game('c', '1. d4 Nf6 2. c4 e6 *') +
        tagged_game('d', '1. d4 Nf6 2. c4 Ng8 3. Nf3 Nf6 4. Ng1 e6 *') + tagged_game('e', '1. d4 Nf6 2. c4 0-1')
    end

    it "gives each game's first move from the position, with White's score and the mover's rating" do
      expect(PGN.explore(StringIO.new(text), moves: '1.d4 1... Nf6 2. c2c4')).to eq(
        [{ san: 'e6', uci: 'e7e6', games: 3, white_wins: 1, draws: 1, black_wins: 0, score: 0.75,
           average_rating: 2051, eco: nil, opening: nil },
         { san: 'Ng8', uci: 'f6g8', games: 1, white_wins: 0, draws: 0, black_wins: 0, score: nil, average_rating: nil,
           eco: nil, opening: nil }]
      )
    end

    it 'starts from the start, or from a position and moves, and takes criteria' do
      counts = ->(**options) { PGN.explore(StringIO.new(text), **options).to_h { _1.values_at(:san, :games) } }
      expect(counts.call).to eq('d4' => 4, 'c4' => 1)
      expect(counts[fen: PGN::Position.start.move('d4'), moves: %w[Nf6], result: '*']).to eq('c4' => 2)
      expect(counts[moves: 'c4', limit: 1]).to eq('Nf6' => 1)
      expect { counts[moves: 'e5'] }.to raise_error(PGN::IllegalMoveError)
    end
  end

  it 'refuses wrong arguments', :untyped do
    [-> { PGN.count(nil) }, -> { PGN.count([], where: 1) }, -> { PGN.count([], threads: 0) }, lambda {
                                                                                                PGN.filter([], nil)
                                                                                              },
     -> { PGN.stats([], top: -1) }, -> { PGN.explore([], moves: 1) }, -> { PGN.count([], min_eol: 1) }].each do |call|
      expect(&call).to raise_error(PGN::Error)
    end
  end
end
