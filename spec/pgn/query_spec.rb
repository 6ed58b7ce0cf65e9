# frozen_string_literal: true

require 'date'

RSpec.describe PGN::Query do
  def games_with(tag, values, **tags) = values.map { |value| tagged_game(value, tag => value, **tags) }.join

  def games_of(**movetexts) = movetexts.map { |event, movetext| tagged_game(event, movetext) }.join

  it 'finds part of a name in any case and encoding' do
    text = tagged_game('a', White: 'HÜBNER, Robert', Black: 'Weiß, Max').b +
           tagged_game('b', White: 'Tal, Mikhail', Black: 'Hübner, R').encode('Windows-1252').b +
           tagged_game('c', White: nil, Black: '?').b
    expect(chosen(text, player: 'hübner')).to eq(%w[a b])
    expect(chosen(text, white: 'hübner')).to eq(%w[a])
    expect(chosen(text, black: 'WEISS')).to eq(%w[a])
    expect(chosen(text, player: %w[hübner tAL])).to eq(%w[b])
    expect(chosen(text, player: '?')).to eq([])
  end

  it 'needs both ratings, and takes no unknown one for high or low' do
    text = games_with(:WhiteElo, ['1999', '2000', ' 2100 ', '?', '', '-', '0', '2100x', '9' * 30], BlackElo: 2050) +
           tagged_game('alone', WhiteElo: 2050)
    expect(chosen(text, min_elo: 2000)).to eq(['2000', ' 2100 '])
    expect(chosen(text, max_elo: 2050)).to eq(%w[1999 2000])
    expect(chosen(text, min_elo: 2051)).to eq([])
    expect(chosen(text, min_elo: 10**30)).to eq([])
  end

  it 'passes a partial date only if every day that it could be would pass' do
    text = games_with(:Date, %w[1997.??.?? 1997.02.?? 1997.05.11 1998-1-2 ????.05.11 11.05.1997 0000.00.00])
    expect(chosen(text, since: 1997)).to eq(%w[1997.??.?? 1997.02.?? 1997.05.11 1998-1-2])
    expect(chosen(text, since: '1997.02')).to eq(%w[1997.02.?? 1997.05.11 1998-1-2])
    expect(chosen(text, until: '1997')).to eq(%w[1997.??.?? 1997.02.?? 1997.05.11])
    expect(chosen(text, until: '1997-02-28')).to eq(%w[1997.02.??])
    expect(chosen(text, since: Date.new(1997, 5, 11), until: '1997.05.11')).to eq(%w[1997.05.11])
  end

  it 'goes by UTCDate where Date says less' do
    text = games_with(:Date, [nil, '????.??.??', '2013.??.??', '2012.12.31'], UTCDate: '2013.01.01')
    expect(chosen(text, since: '2013.01.01', until: '2013.01.01')).to eq([nil, '????.??.??', '2013.??.??'])
  end

  it 'takes ECO codes, their starts and ranges' do
    text = games_with(:ECO, %w[A00 B19 B20 B90a B99 C00]) + tagged_game('no moves', '*', ECO: '?')
    expect(chosen(text, eco: 'B20-B99')).to eq(%w[B20 B90a B99])
    expect(chosen(text, eco: 'b9')).to eq(%w[B90a B99])
    expect(chosen(text, eco: 'A,C00')).to eq(%w[A00 C00])
    expect(chosen(text, eco: 'B99'..)).to eq(%w[B99 C00])
  end

  it 'takes results however they are spelled, and tags by value or range' do
    text = games_of(a: '1. e4 1-0', b: '1. e4 ½-½', c: '1. e4 *') + tagged_game('d', '1. e4', Result: '0-1', Round: 7)
    expect(chosen(text, result: '1/2-1/2')).to eq(%w[b])
    expect(chosen(text, result: %w[0-1 *])).to eq(%w[c d])
    expect(chosen(text, tag: { 'Round' => 2.., 'Annotator' => nil })).to eq(%w[d])
    expect(chosen(text, tag: { Event: %w[a c], Round: '1' })).to eq(%w[a c])
  end

  it 'matches tags against regular expressions, before any replay or limit' do
    text = games_of(a: '1. Ke3 *', b1: '1. e4 *', c: '1. d4 *', é2: '1. e4 *', d3: '1. c4 *')
    expect(chosen(text, tag: { Event: /\d/ }, min_plies: 1, limit: 2)).to eq(%w[b1 é2])
    expect(chosen(text, tag: { Event: [/\Aé/, 'c'], Round: 1 })).to eq(%w[c é2])
    expect(chosen(text, tag: { Annotator: // })).to be_empty
    [1, 3].each do |threads|
      expect(PGN.count(StringIO.new(text * 2000), where: { 'Event' => /\d/ }, validate: true, threads:)).to eq(6000)
    end
    expect { PGN.count(StringIO.new(text), tag: { Event: /\xFF/n }) }.to raise_error(Encoding::CompatibilityError)
  end

  it 'counts the plies of the main line' do
    text = games_of(none: '*', two: '1. e4 (1. d4 d5 2. c4) e5 *', three: '1. e4 e5 2. f4 *')
    expect(chosen(text, min_plies: 2, max_plies: 2)).to eq(%w[two])
    expect(chosen(text, max_plies: 0)).to eq(%w[none])
  end

  describe 'positions' do
    let(:text) do
      games_of(direct: '1. Nf3 Nf6 2. e4 *', transposed: '1. e4 Nf6 2. Nf3 e5 *', aside: '1. e4 Nf6 2. d3 (2. Nf3) *',
               unmoved: '1. e4 Nf6 2. Nh3 Rg8 3. Rg1 Rh8 4. Ng5 Ng4 5. Nf3 Nf6 6. Rh1 *')
    end
    let(:board) { 'rnbqkb1r/pppppppp/5n2/8/4P3/5N2/PPPP1PPP/RNBQKB1R' }

    it 'finds one by any move order, whatever its counters and its idle en passant square' do
      expect(chosen(text, fen: "#{board} b KQkq e3 0 2")).to eq(%w[direct transposed])
      expect(chosen(text, fen: PGN::Position.from_fen("#{board} b KQkq - 9 40"))).to eq(%w[direct transposed])
      expect(chosen(text, fen: PGN::FEN::INITIAL).size).to eq(4)
    end

    it 'lets the fields that are left out be anything' do
      expect(chosen(text, fen: "#{board} b Qq -")).to eq(%w[unmoved])
      expect(chosen(text, fen: "#{board} b")).to eq(%w[direct transposed unmoved])
      expect(chosen(text, fen: "#{board} w")).to eq([])
      expect(chosen(games_of(check: '1. e4 f5 2. Qh5+ *'),
                    fen: 'rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR')).to eq(%w[check])
    end

    it 'tells positions apart by a legal en passant capture' do
      text = games_of(may: '1. e4 a6 2. e5 d5 *', late: '1. e4 d5 2. e5 a6 *')
      board = 'rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR'
      expect(%w[d6 -].map { |square| chosen(text, fen: "#{board} w KQkq #{square}") }).to eq([%w[may], %w[late]])
    end

    it 'finds a Chess960 position with its castling rights' do
      start = PGN::Position.chess960(0)
      text = tagged_game('shuffled', '1. e4 e5 *', Variant: 'Chess960', FEN: start.fen)
      expect(chosen(text, fen: start.move('e4'))).to eq(%w[shuffled])
    end

    it 'finds material on the way, for either color' do
      text = tagged_game('white', '1. Rxb8+ Rxb8 *', FEN: 'rr2k3/8/8/8/8/8/P7/RR2K3 w - -') +
             tagged_game('black', '1. Rxa7 *', FEN: '1r2k3/p7/8/8/8/8/8/R3K3 w - -') +
             tagged_game('knight', '*', FEN: '1n2k3/p7/8/8/8/8/8/R3K3 w - -')
      expect(chosen(text, material: 'KRPvKR')).to eq(%w[white black])
      expect(chosen(text, material: %w[krvkpr KRvKR])).to eq(%w[black])
    end
  end

  it 'knows each way to end' do
    shuffle = 'Nf3 Nf6 Ng1 Ng8 '
    rooks = ->(clock) { "r3k3/8/8/8/8/8/8/1R2K3 w - - #{clock} 90" }
    text = games_of(checkmate: '1. f3 e5 2. g4 Qh4 0-1', threefold_repetition: "1. #{shuffle * 2}*",
                    fivefold_repetition: "1. #{shuffle * 4}*", open: "1. #{shuffle * 2} e4 1-0") +
           { stalemate: ['1. Qb6 *', 'k7/8/8/1Q6/8/8/8/K7 w - -'], fifty_moves: ['90. Rc1 *', rooks[99]],
             insufficient_material: ['1. Kxb2 *', 'k7/8/8/8/8/8/1r6/K5B1 w - -'],
             seventyfive_moves: ['90. Rc1 *', rooks[149]] }.map do |event, (moves, fen)|
             tagged_game(event, moves,
                         FEN: fen)
           end.join
    (events(PGN.parse(text)) - ['open']).each { |ending| expect(chosen(text, ends: ending.to_sym)).to eq([ending]) }
    expect(chosen(text, ends: 'ongoing')).to eq(%w[threefold_repetition open fifty_moves])
    expect(chosen(text, ends: 'checkmate,fifty-moves')).to eq(%w[checkmate fifty_moves])
  end

  describe 'duplicates' do
    let(:text) do
      tagged_game('first', '1. e4 e5 2. Nf3 1-0', Date: 2000) +
        tagged_game('respelled', '1. e2e4 {again} e5 (1... c5) 2. Ngf3! *', Date: 2001) +
        tagged_game('renamed', '1. e4 e5 2. Nf3 1-0', Date: 2000, White: 'Whit', Black: 'eBlack') +
        tagged_game('transposed', '1. Nf3 e5 2. e4 1-0') +
        tagged_game('odds', '1. e4 e5 2. Nf3 1-0', FEN: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq -') +
        %w[Q N].map { |piece| tagged_game(piece, "1. a8=#{piece} *", FEN: '8/P7/8/8/8/8/7k/K7 w - -') }.join
    end

    it 'keeps the first of games with the same players, start and moves' do
      expect(chosen(text, unique: true)).to eq(%w[first renamed transposed odds Q N])
    end

    it 'can go by other traits' do
      expect(chosen(text, unique_by: 'moves,Date')).to eq(%w[first respelled transposed odds Q N])
      expect(chosen(text, unique_by: [:players])).to eq(%w[first renamed])
    end

    it 'looks only among the matching games, and counts no duplicate against the limit' do
      expect(chosen(text, unique: true, since: 2001)).to eq(%w[respelled])
      expect(chosen(text, unique: true, limit: 2)).to eq(%w[first renamed])
      expect(chosen(text, limit: 0)).to eq([])
    end

    it 'starts afresh for each reading', :gc_stress do
      games = PGN.foreach(Games::SAMPLES, where: described_class.new(unique: true, limit: 2))
      expect([games.count, games.count, PGN.stats(Games::SAMPLES, top: 1)[:games]]).to eq([2, 2, 5])
    end
  end

  it 'reports an illegal move only in a game that passes the tag tests' do
    text = tagged_game('a', '1. e4 e5 (1... Ke7) *') + tagged_game('b')
    query = described_class.new(fen: PGN::FEN::INITIAL)
    expect { PGN.parse(text, where: query) }.to raise_error(PGN::ParseError, /illegal move 1... Ke7/)
    expect(chosen(text, fen: PGN::FEN::INITIAL, result: '1-0')).to eq(%w[b])
  end

  it 'takes the words of unique_by in any case' do
    expect(chosen(games_of(a: '1. e4 *', b: '1. d4 *', c: '1. e4 *'), unique_by: 'Moves')).to eq(%w[a b])
  end

  it 'is an immutable value' do
    name = +'Tal'
    query = described_class.new(player: name, since: 1960, tag: { 'Round' => 1..3 }, limit: nil)
    name << 'x'
    expect(query).to be_frozen.and eq(described_class.new(since: '1960', player: ['Tal'], tag: { Round: 1..3 }))
    expect([described_class.new(**query.to_h), Marshal.load(Marshal.dump(query)), query].uniq.size).to eq(1)
    expect(query.merge(since: nil, tag: { 'Site' => 'Riga' }).to_h)
      .to eq(player: ['Tal'], tag: { 'Round' => 1..3, 'Site' => 'Riga' })
    expect(query.merge(tag: nil).inspect).to eq('#<PGN::Query player: ["Tal"], since: "1960">')
  end

  it 'names what it cannot use', :untyped do
    { { playr: 'x' } => /:playr is not a criterion/, { min_elo: '2000' } => /min_elo/, { limit: -1 } => /limit/,
      { since: '1997.13' } => /not a date/, { eco: 'B99-B20' } => /ECO/, { eco: 'F00' } => /ECO/,
      { result: '2-0' } => /not a result/, { ends: :resigned } => /not an ending/, { unique_by: [] } => /list/,
      { material: 'KRPKR' } => /material/, { material: "K#{'Q' * 300}vK" } => /material/, { fen: '8/8' } => /ranks/,
      { tag: { 'A B' => 1 } } => /name/, { tag: 'White' } => /Hash/, { player: 5 } => /String/ }
      .each { |criteria, message| expect { described_class.new(**criteria) }.to raise_error(PGN::Error, message) }
  end
end
