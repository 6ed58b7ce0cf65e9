# frozen_string_literal: true

RSpec.describe PGN, '.merge' do
  include Trees

  def merged(*movetexts) = movetext(PGN.merge(movetexts.map { |text| game_from(text) }))

  it 'holds every line, in the order of first appearance' do
    expect(merged('1. e4', '1. e4 e5 (1... c5 (1... e6)) 2. Nf3', '1. d4 (1. e4 c5 2. c3)', '1. e4 e5 2. f4'))
      .to eq('1. e4 (1. d4) 1... e5 (1... c5 2. c3) (1... e6) 2. Nf3 (2. f4)')
  end

  it 'compares moves, not spellings' do
    games = [%w[Nf3 e5 Nc3], %w[Ngf3 e7e5 d4], %w[g1f3 e5 d2d4 e4]].map { |moves| PGN::Game.new(moves) }
    expect(movetext(PGN.merge(games))).to eq('1. Nf3 e5 2. Nc3 (2. d4 e4)')
  end

  it 'joins a variation that repeats the main move' do
    expect(merged('1. e4 (1. e4 c5) 1... e5')).to eq('1. e4 e5 (1... c5)')
  end

  it 'joins different comments and annotations, and keeps equal ones once' do
    expect(merged('{ A } 1. e4! { not good } ({ s } 1. d4)', '{ B } 1. e4 $1 $14 { good } ({ t } 1. d4)',
                  '{ A } 1. e4 { not good } ({ s } 1. d4)'))
      .to eq('{ A B } 1. e4 ! $14 { not good good } ({ s t } 1. d4)')
  end

  it 'keeps the tags and the result that all games agree on' do
    games = PGN.parse(%([Event "E"] [White "A"] [Result "1-0"] 1. e4 1-0\n\n[Event "E"] [White "B"] 1. d4 0-1))
    expect(PGN.merge(games)).to have_attributes(tags: { 'Event' => 'E', 'Result' => '*' }, result: '*')
    expect(PGN.merge(games.first(1)).to_pgn).to eq(games.first.to_pgn)
  end

  it 'starts where the games start, whatever their counters' do
    games = [1, 9].zip(%w[Kd7 Kf7]).map do |number, move|
      PGN::Game.new([move], { 'FEN' => "4k3/8/8/8/8/8/4P3/4K3 b - - 0 #{number}" })
    end
    expect(movetext(PGN.merge(games))).to eq('1... Kd7 (1... Kf7)')
    expect { PGN.merge([*games, game_from('1. e4')]) }.to raise_error(ArgumentError, /game 3: .*starting positions/)
  end

  it 'names the game with an illegal move' do
    expect do
      merged('1. e4', '1. d4 d5 (1... Ke6)')
    end.to raise_error(PGN::IllegalMoveError, /game 2: illegal move 1... Ke6/)
  end

  it 'shares nothing with the games' do
    games = [game_from('1. e4 $1 { a } e5'), game_from('1. e4 $2 { b } c5')]
    expect { PGN.merge(games).root.each_node { |node| node.nags = node.text = nil } }.not_to(change do
                                                                                               games.map(&:to_pgn)
                                                                                             end)
  end

  it 'takes a stream, or no games', :untyped do
    expect(movetext(PGN.merge(PGN.foreach(StringIO.new('1. e4 * 1. d4 *'))))).to eq('1. e4 (1. d4)')
    expect(PGN.merge([]).moves).to eq([])
    [nil, ['1. e4']].each { |games| expect { PGN.merge(games) }.to raise_error(PGN::WrongTypeError) }
  end

  it 'merges very deep games', :untyped do
    game = nested_game(12_000)
    expect(PGN.merge([game, game]).to_pgn).to eq(game.to_pgn)
  end

  it 'gives back every distinct line of a tournament file', :corpus, :untyped do
    games = PGN.read(corpus('games/twic.pgn'))
    played = games.map { |game| game.uci_moves.map { |move| "#{move} " }.join }.uniq.sort
    leaves = played.zip(played.drop(1)).filter_map { |line, following| line unless following&.start_with?(line) }
    lines = PGN.parse(PGN.merge(games).to_pgn).first.lines
    expect(lines.map { |line| line.uci_moves.join(' ') }.sort).to eq(leaves.map(&:strip))
  end
end
