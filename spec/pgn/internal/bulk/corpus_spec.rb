# frozen_string_literal: true

require 'set'

RSpec.describe 'searching real games', :corpus, :untyped do
  include Databases::Folder

  before(:context) do
    @paths = Dir[corpus('games/*.pgn')].grep_v(/-zh-/)
    @games = @paths.flat_map { |path| PGN.read(path) }
  end

  def rated?(game, range)
    game.tags.values_at('WhiteElo', 'BlackElo').all? { |elo| range.cover?(elo.to_i) }
  end

  def material?(fen, sides)
    board = fen[0, fen.index(' ')]
    board.count('A-Za-z') == sides.join.size && [/[A-Z]/, /[a-z]/].map { board.scan(_1).sort.join.upcase }.sort == sides
  end

  def lines(pgn) = PGN.parse(pgn).map { |game| [game.tags['White'], game.uci_moves] }

  sicilian = 'rnbqkb1r/pp2pppp/3p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq - 2 5'
  nimzo = 'rnbqk2r/pppp1ppp/4pn2/8/1bPP4/2N5/PP2PPPP/R1BQKBNR w KQkq - 2 4'
  {
    { player: 'KASPAROV' } => ->(game) { game.tags.values_at('White', 'Black').grep(/kasparov/i).any? },
    { white: 'an', black: 'ov' } => ->(game) { /an/i.match?(game.tags['White']) && /ov/i.match?(game.tags['Black']) },
    { min_elo: 2400 } => ->(game) { rated?(game, 2400..4000) },
    { max_elo: 1500 } => ->(game) { rated?(game, 1..1500) },
    { result: '1/2-1/2' } => ->(game) { game.result == '1/2-1/2' },
    { since: '2025.06.26' } => ->(game) { /\A[\d.]+\z/.match?(game.tags['Date']) && game.tags['Date'] >= '2025.06.26' },
    { until: '2025.05' } => ->(game) { /\A\d/.match?(game.tags['Date']) && game.tags['Date'] < '2025.06' },
    { eco: 'B20-B99' } => ->(game) { ('B20'..'B99').cover?(game.tags['ECO'] || game.opening&.eco) },
    { tag: { 'TimeControl' => '180+0' } } => ->(game) { game.tags['TimeControl'] == '180+0' },
    { min_plies: 40, max_plies: 60 } => ->(game) { game.moves.size.between?(40, 60) },
    { fen: sicilian } => ->(game) { game.positions.include?(PGN::Position.from_fen(sicilian)) },
    { material: 'KRPvKR' } => ->(game) { game.fen_list.any? { material?(_1, %w[KPR KR]) } },
    { ends: :checkmate } => ->(game) { game.status == :checkmate },
    { ends: :insufficient_material } => ->(game) { game.status == :insufficient_material },
    { ends: :threefold_repetition } => ->(game) { game.claimable_draws.include?(:threefold_repetition) },
    { unique_by: 'ECO' } => ->(game) { !game.tags['ECO'] || (@seen ||= Set.new).add?(game.tags['ECO']) }
  }.each do |criteria, plain_test|
    it "chooses as a plain loop does for #{criteria}" do
      wanted = @games.select { |game| instance_exec(game, &plain_test) }
      expect(wanted.size).to be_between(1, @games.size - 1)
      expect(PGN.count(@paths, **criteria)).to eq(wanted.size)
      outlines = [PGN.parse(filtered(@paths, **criteria)), wanted].map { |games| games.map { [_1.tags, _1.uci_moves] } }
      expect(outlines.first).to eq(outlines.last)
    end
  end

  [sicilian, nimzo].each do |fen|
    it "finds the games that pgn-extract does with #{fen}" do
      paths = %w[lichess twic].map { |name| corpus("games/#{name}.pgn") }
      theirs, = pgn_extract('-t', file('wanted', %(FEN "#{fen}"\n)), *paths)
      expect(lines(filtered(paths, fen:))).to eq(lines(theirs)).and(satisfy { |games| games.size > 10 })
    end
  end

  it 'drops the duplicates that pgn-extract does' do
    twic = corpus('games/twic.pgn')
    games = PGN.read(twic).select { |game| game.moves.size > 30 }
    PGN.write(file('again.pgn'), games.sample(300, random: Random.new(1)), format: :export)
    PGN.write(file('long.pgn'), games.drop(200))
    paths = [file('long.pgn'), file('again.pgn')]
    theirs = lines(pgn_extract('--noduplicates', *paths).first)
    expect(theirs.size).to be_between(games.size - 190, games.size)
    expect(lines(filtered(paths, unique: true))).to eq(theirs)
  end

  it 'gives each file back when there is no criterion' do
    @paths.each { |path| expect(filtered(path)).to eq(File.binread(path)) }
  end

  it 'exports each move as the game tree has it' do
    path = corpus('games/lichess.pgn')
    games = PGN.read(path).select { |game| game.pgn.include?('%eval #') }.first(8)
    wanted = games.flat_map do |game|
      game.root.main_line.zip(game.fen_list, game.uci_moves).map do |node, fen, uci|
        [node.ply, fen, node.move.notation, uci, node.clock, node.eval&.cp, node.eval&.mate]
      end
    end
    expect(exported_rows(games.map(&:pgn).join, per: :move).map { |row| row.values.drop(1) }).to eq(wanted)
  end
end
