# frozen_string_literal: true

RSpec.describe PGN::Opening do
  def game(text) = PGN.parse(text).first

  it 'names a game by its last named position, in any move order' do
    expect(game('1. Nf3 c5 2. e4 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Rb1 *').opening.to_a)
      .to eq(['B90', 'Sicilian Defense: Najdorf Variation', 'Sicilian Defense'])
  end

  it 'goes by the main line, and not by tags or variations' do
    expect(game('[ECO "A00"] [Opening "Mine"] 1. e4 e6 (1... c5) *').opening.to_s).to eq('C00 French Defense')
  end

  it 'follows edits' do
    edited = game('1. e4 *')
    edited.push('c6')
    expect(edited.opening.name).to eq('Caro-Kann Defense')
  end

  it 'names a position only when it is in the table itself' do
    expect(game('1. e4 c5 2. Ba6 *').positions.map { _1.opening&.eco }).to eq([nil, 'B00', 'B20', nil])
  end

  it 'names the position that a game starts from' do
    fen = 'rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 9'
    expect(game(%([FEN "#{fen}"] 9. Ba6 *)).opening.eco).to eq('B20')
  end

  it 'has none for Chess960, or for a board that cannot be played' do
    chess960 = game('[Variant "Chess960"] [FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"] 1. e4 *')
    diagram = game('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"] *')
    empty = PGN::FEN.new('8/8/8/8/8/8/8/8 w - - 0 1').to_position
    expect([chess960.opening, diagram.opening, empty.opening]).to all(be_nil)
  end

  it 'raises for an illegal move, as the positions do' do
    expect { game('1. e4 e5 2. Ke3 *').opening }.to raise_error(PGN::IllegalMoveError)
  end

  it 'stands in for missing tags in stats, as far as an unchecked game can be played' do
    text = %([Opening "Mine"]\n\n1. e4 c5 *\n\n[ECO "B21"]\n\n1. e4 c5 2. Ke3 *\n)
    stats = PGN.stats(StringIO.new(text), validate: false)
    expect(stats.values_at(:openings, :eco).map { |list| list.map { _1[:name] } })
      .to eq([['Mine', 'Sicilian Defense'], %w[B20 B21]])
  end

  it "reproduces Lichess's own tags", :corpus do
    games = PGN.read(corpus('games/lichess.pgn'))
    expect(games.count { _1.opening&.eco == _1.tags['ECO'] }).to be >= 431
    expect(games.count { _1.opening&.name == _1.tags['Opening'] }).to be >= 422
  end

  it 'is the same in stats, which stops replaying when no name can come', :corpus do
    games = PGN.read(corpus('games/twic.pgn'))
    bare = games.map { |one| "#{one.moves.join(' ')} *\n\n" }.join
    counted = PGN.stats(StringIO.new(bare), top: 4000)[:openings].to_h(&:values)
    expect(counted).to eq(games.filter_map { _1.opening&.name }.tally)
  end
end
