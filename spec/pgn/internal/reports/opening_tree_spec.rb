# frozen_string_literal: true

RSpec.describe 'The opening tree' do
  include Databases::Folder

  let(:games) do
    tagged_game('a', '1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0', WhiteElo: 2000, BlackElo: 2200, Date: '2001.05.06') +
      tagged_game('b', '1. e4 e5 2. Nf3 Nc6 3. Bc4 1/2-1/2', WhiteElo: 2100, BlackElo: 2400, Date: '2010.??.??') +
      tagged_game('c', '1. Nf3 Nc6 2. e4 e5 3. Bc4 0-1') + tagged_game('d', '1. e4 c5 *') +
      tagged_game('e', '1. Kb2 1-0', FEN: '7k/8/8/8/8/8/P7/K7 w - - 0 1')
  end
  let(:path) { file('games.pgn', games) }

  def follow(moves, *sans) = sans.reduce({ moves: }) { |node, san| node[:moves].find { _1[:san] == san } }

  # Each position that the tree goes on from, as its line and its moves.
  def nodes(moves, line = [])
    [[line, moves], *moves.select { _1[:moves].any? }.flat_map { nodes(_1[:moves], [*line, _1[:san]]) }]
  end

  it "gives each move its games, White's score, the mover's performance, the last year and a name" do
    # White has 75% against 2300, which is worth 193 more. Black has 25% against 2050.
    tree = PGN.explore(path, depth: 2)
    expect(follow(tree, 'e4')).to include(games: 3, score: 0.75, performance: 2493, last_year: 2010, eco: 'B00')
    expect(follow(tree, 'e4', 'e5')).to include(games: 2, performance: 1857, opening: "King's Pawn Game", moves: [])
    expect(follow(tree, 'e4', 'c5')).to include(games: 1, score: nil, performance: nil, last_year: nil)
  end

  it 'counts a game that transposes, and goes on from a position in one place only' do
    tree = PGN.explore(path, depth: 5)
    expect(follow(tree, *%w[e4 e5 Nf3 Nc6])[:moves].map { _1.values_at(:san, :games) }).to eq([['Bc4', 2], ['Bb5', 1]])
    expect(follow(tree, *%w[Nf3 Nc6 e4 e5])).to include(moves: [], transposes_to: %w[e4 e5 Nf3 Nc6])
  end

  it 'ends a line that repeats, and counts its game once' do
    tree = PGN.explore(StringIO.new('1. Nf3 Nf6 2. Ng1 Ng8 3. e4 *'), depth: 100)
    expect(tree.map { _1[:san] }).to eq(['Nf3'])
    expect(follow(tree, *%w[Nf3 Nf6 Ng1 Ng8])).to include(transposes_to: [], moves: [])
  end

  it 'prints the moves with enough games, and says what it left out' do
    expect(pgn2('explore', path, '--depth', '3', '--min-games', '2').to_a).to eq([0, <<~TEXT, ''])
      Move               Games   White  Perf  Year  Opening
      1. e4                  3   75.0%  2493  2010  B00 King's Pawn Game
        1... e5              2   75.0%  1857  2010  C20 King's Pawn Game
          2. Nf3             2   75.0%  2493  2010  C40 King's Knight Opening

      Games with no move from the first position, which count only if they transpose: 1
      Unfinished games, which are left out of scores and performance: 1
      Games that lack a rating, which are left out of the other side's performance: 1
    TEXT
    expect(pgn2('explore', path, '--min-games', '9').stdout).to eq("No move from this position has 9 games.\n")
  end

  it 'writes one game, with its variations by frequency and its figures in comments' do
    text = pgn2('explore', path, '--moves', 'e4', '--depth', '2', '--to', 'pgn').stdout
    first = PGN.parse(text, strict: true).first.root.children.first
    expect([first.san, first.children.map(&:san)]).to eq(['e4', %w[e5 c5]])
    expect(first.children.first.comment)
      .to eq("2 games, White scores 75.0%, performance 1857, last played 2010. C20 King's Pawn Game")
    expect(PGN.explore(path, moves: 'e4', depth: 2, to: :pgn)).to eq(text)
  end

  it 'starts from any position' do
    text = PGN.explore(path, fen: '7k/8/8/8/8/8/P7/K7', to: :pgn)
    expect(text).to include('[FEN "7k/8/8/8/8/8/P7/K7 w - - 0 1"]', '1. Kb2 { 1 game, White scores 100.0% } *')
  end

  it 'gives the same data as JSON' do
    expect(JSON.parse(pgn2('explore', path, '--depth', '6', '--json').stdout, symbolize_names: true))
      .to eq(PGN.explore(path, depth: 6))
  end

  it 'refuses a wrong depth or format, and a FEN that fits two positions', :untyped do
    board = 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR'
    expect { PGN.explore(path, depth: 101) }.to raise_error(PGN::InvalidArgumentError, /from 1 to 100/)
    expect { PGN.explore(path, to: :csv) }.to raise_error(PGN::InvalidArgumentError, /json, pgn/)
    expect { PGN.explore(StringIO.new("1. e3 e6 2. e4 e5 3. a3 *\n1. e3 e5 2. e4 a6 *"), fen: board, depth: 2) }
      .to raise_error(PGN::InvalidArgumentError, /several positions/)
    expect(pgn2('explore', path, '--json', '--to', 'pgn')).to have_attributes(status: 2, stderr: /cannot both/)
  end

  it 'does not replace its games with their tree' do
    expect(pgn2('explore', path, '--depth', '2', '-o', path)).to have_attributes(status: 2, stderr: /lose its games/)
    expect(File.read(path)).to eq(games)
  end

  context 'with real games', :corpus, :untyped do
    let(:twic) { corpus('games/twic.pgn') }

    it 'has at every node the figures of one level from there' do
      found = nodes(PGN.explore(twic, depth: 20, min_games: 6))
      expect(found.size).to be > 100
      found.each do |line, moves|
        level = PGN.explore(twic, moves: line).select { _1[:games] >= 6 }
        expect(moves.map { _1.slice(*level.first.keys) }).to eq(level)
      end
    end

    it 'fits 100 columns at any depth' do
      [[], %w[--depth 13], %w[--depth 100]].each do |options|
        expect(pgn2('explore', twic, *options).stdout.lines(chomp: true).map(&:size).max).to be_between(60, 100)
      end
    end
  end
end
