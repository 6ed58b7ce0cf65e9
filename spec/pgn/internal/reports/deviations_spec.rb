# frozen_string_literal: true

RSpec.describe 'Deviations from a repertoire' do
  include Databases::Folder

  let(:chapters) { <<~PGN }
    [Event "Nimzo-Indian"]
    [Orientation "black"]

    1. d4 Nf6 2. c4 e6 3. Nc3 (3. Nf3 b6) 3... Bb4 4. e3 O-O *

    [Event "Catalan"]
    [Orientation "black"]

    1. d4 Nf6 2. c4 e6 3. g3 d5 *

    [Event "Ruy Lopez"]
    [Orientation "white"]

    1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 *
  PGN
  let(:repertoire) { file('repertoire.pgn', chapters) }

  def as_white(moves, **tags) = tagged_game('a', "#{moves} *", White: 'Me', Black: 'Rival', **tags)

  def as_black(moves) = tagged_game('a', "#{moves} *", White: 'Rival', Black: 'Me')

  def report(*games, from: repertoire) = PGN.deviations(StringIO.new(games.join), repertoire: from, player: 'me')

  def outcome(game, **options) = report(game, **options)[:games].first

  it 'gives the move that left it, whose move that was, and what was prepared, for both colours' do
    expect(outcome(as_white('1. e4 e5 2. Nf3 Nc6 3. Bc4')))
      .to include(status: 'left', color: 'white', ply: 5, move: '3. Bc4', left_by: 'player', repertoire: ['Bb5'])
    expect(outcome(as_white('1. e4 c5'))).to include(ply: 2, left_by: 'opponent', repertoire: ['e5'])
    expect(outcome(as_black('1. d4 d5'))).to include(color: 'black', move: '1... d5', left_by: 'player')
    expect(outcome(as_black('1. d4 Nf6 2. Bg5'))).to include(left_by: 'opponent', repertoire: ['c4'])
  end

  it 'joins the variations of all chapters' do
    expect(outcome(as_black('1. d4 Nf6 2. c4 e6 3. a3'))).to include(repertoire: %w[Nc3 Nf3 g3])
    expect(outcome(as_black('1. d4 Nf6 2. c4 e6 3. g3 c5'))).to include(repertoire: ['d5'], chapter: 'Catalan')
    expect(outcome(as_black('1. d4 Nf6 2. c4 e6 3. Nf3 d5'))).to include(repertoire: ['b6'], left_by: 'player')
  end

  it 'counts a transposition as staying in, even one that ends on a double step or takes longer' do
    expect(outcome(as_black('1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 4. Qc2'))).to include(ply: 7, repertoire: ['e3'])
    expect(outcome(as_black('1. c4 e6 2. Nc3 Nf6 3. d4'))).to include(status: 'stayed', move: nil)
    expect(outcome(as_white('1. e3 e6 2. e4 e5 3. Nf3 d6'))).to include(move: '3... d6', repertoire: ['Nc6'])
  end

  it "keeps each game's number in sight, and tells files apart, whatever their names" do
    table = ->(*paths) { pgn2('deviations', *paths, '--repertoire', repertoire, '--player', 'me').stdout }
    short, other, long = %W[a.pgn b.pgn #{'x' * 120}.pgn].map { file(_1, as_white('1. e4 c5')) }
    expect(table.call(short, other)).to match(/^a.pgn:1 .*^b.pgn:1 /m)
    expect(table.call(short, long)).to match(/^F1:1 .*^F2:1 .*^F1 is .*a.pgn\nF2 is \.{3}x{87}.pgn$/m)
    expect(table.call(short, short.sub('a.pgn', './a.pgn'))).to match(/^F1:1 .*^F2:1 /m)
  end

  it 'blames no one when the line ends' do
    found = report(as_white('1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6'))
    expect(found).to include(gaps: [], games: [include(status: 'line_ended', move: '4... Nf6', left_by: nil)])
  end

  it 'uses a chapter for the side that it is seen from, or else for both' do
    game = as_white('1. d4 Nf6 2. Bf4')
    expect(outcome(game)).to include(move: '1. d4', repertoire: ['e4'])
    expect(outcome(game, from: PGN.parse(chapters.gsub(/^\[Orientation.*\n/, '')))).to include(move: '2. Bf4')
  end

  it 'prints the games, the most frequent gaps by any move order, and what it left out' do
    games = [as_white('1. e4 c5'), as_black('1. d4 Nf6 2. c4 e6 3. a3'), as_black('1. c4 e6 2. d4 Nf6 3. a3'),
             as_white('1. e4'), as_white(''), as_white('1. e4', Black: 'Me too'),
             as_white('1. Kb2', FEN: '7k/8/8/8/8/8/P7/K7 w - - 0 1')].join
    expect(pgn2('deviations', '--repertoire', repertoire, '--player', 'me', stdin: games).to_a).to eq([0, <<~TEXT, ''])
      Game  White  Black  Move     Left by   Repertoire
      1     Me     Rival  1... c5  opponent  e5
      2     Rival  Me     3. a3    opponent  Nc3, Nf3, g3
      3     Rival  Me     3. a3    opponent  Nc3, Nf3, g3
      4     Me     Rival  -        -         (the game stayed in it)

      Games  Gap after           Move     Left by   Repertoire
          2  1. d4 Nf6 2. c4 e6  3. a3    opponent  Nc3, Nf3, g3
          1  1. e4               1... c5  opponent  e5

      Games without moves, which are left out: 1
      Games where the name fits both players, which are left out: 1
      Games that never reach a position of the repertoire, which are left out: 1
    TEXT
  end

  it 'gives the same data as JSON' do
    path = file('games.pgn', as_white('1. e4 c5'))
    expect(JSON.parse(pgn2('deviations', path, '--repertoire', repertoire, '--white', 'me', '--json').stdout,
                      symbolize_names: true)).to eq(PGN.deviations(path, repertoire:, white: 'me'))
  end

  it 'needs a player, and a repertoire with moves that are all legal' do
    call = ->(text) { pgn2('deviations', '--repertoire', file('bad.pgn', text), '--player', 'me') }
    expect(call.call('1. e4 e5 (1... e4) *')).to have_attributes(status: 1, stderr: /bad.pgn:1:16: .*illegal move/)
    expect(call.call('')).to have_attributes(status: 2, stderr: /the repertoire has no moves/)
    expect(pgn2('deviations', '--repertoire', repertoire)).to have_attributes(status: 2, stderr: /give --player/)
    expect(pgn2('deviations', '--player', 'me')).to have_attributes(status: 2, stderr: /give --repertoire/)
    expect { PGN.deviations([], repertoire:) }.to raise_error(PGN::InvalidArgumentError, /name the player/)
  end

  it 'does not write over the repertoire' do
    File.rename(repertoire, path = file('repertoire.txt'))
    expect(pgn2('deviations', '--repertoire', path, '--player', 'me', '-o', path).status).to eq(2)
    expect(File.read(path)).to eq(chapters)
  end
end
