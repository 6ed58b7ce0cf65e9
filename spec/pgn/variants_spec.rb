# frozen_string_literal: true

require 'json'
require 'yaml'

RSpec.describe 'games of variants' do
  include CommandLine
  include Databases::Folder

  let(:text) do
    tagged_game('chess', '1. e4 d5 2. exd5 Qxd5 *') +
      tagged_game('zh', '1. e4 d5 2. exd5 Qxd5 3. P@e4 (3. @c4!) @e2 *', Variant: 'Crazyhouse') +
      tagged_game('atomic', '1. Nf3 d5 2. Ne5 a6 3. Nxf7# 1-0', Variant: 'Atomic') +
      tagged_game('koth', '1. e4 d5 2. exd5 Qxd5 *', Variant: 'KOTH') +
      tagged_game('anti', '1. a8=K h1=B *', Variant: 'antichess', FEN: '8/P7/8/8/8/8/7p/8 w - - 0 1')
  end
  let(:path) { file('mixed.pgn', text) }

  def game(event) = PGN.parse(text).find { _1.tags['Event'] == event }

  def every_fen(game) = game.root.each_node.map { _1.position.fen }

  it 'reads real games, and writes them back', :corpus do
    paths = %w[variants/antichess-programfox variants/knightvuillaume-jannlee-zh-lichess
               games/saturs-jannlee-zh-lichess]
    games = paths.flat_map { PGN.read(corpus("#{_1}.pgn"), validate: true) }
    expect(games.map { [_1.variant, _1.moves.size, _1.status] })
      .to eq([[:antichess, 62, :variant_end], [:antichess, 64, :ongoing], [:crazyhouse, 48, :checkmate],
              [:crazyhouse, 122, :ongoing]])
    games.each do |game|
      copies = [*%i[plain export].map { PGN.parse(game.to_pgn(format: _1)).first }, Marshal.load(Marshal.dump(game)),
                YAML.unsafe_load(game.to_yaml), PGN::Game.from_h(JSON.parse(game.to_json))]
      expect(copies.map { every_fen(_1) }).to all(eq(every_fen(game)))
    end
  end

  it "ends by the variant's rule" do
    atomic = game('atomic').reopen
    expect(atomic).to have_attributes(status: :variant_end, winner: :white, over?: true, outcome: :variant_end)
    expect(pgn2('check', stdin: text.gsub('1-0', '0-1')).stderr).to include('own rule makes it 1-0')
    expect(pgn2('format', '--fix-results', stdin: atomic.to_pgn).stdout).to end_with("Nxf7# 1-0\n\n")
  end

  it 'repeats a position of Crazyhouse across captures' do
    start = PGN::Position.from_fen('8/5k2/8/3n4/8/8/8/3RK3[] w - - 0 1', variant: :crazyhouse)
    cycle = %w[Rxd5 Ke7 N@f7 Kxf7 Rd1 N@d5] * 4
    expect(cycle.reduce(PGN::Game.from_position(start), :push))
      .to have_attributes(repetitions: 5, status: :fivefold_repetition)
    shuffle = PGN::Game.new(%w[Nf3 Nf6 Ng1 Ng8] * 2, Variant: 'ZH', FEN: PGN::FEN::INITIAL.sub('0 1', '200 1'))
    expect([shuffle.status, shuffle.claimable_draws]).to eq([:ongoing, %i[threefold_repetition]])
  end

  it 'names its variant in the tags of a new game, and of a part of one' do
    expect(PGN::Game.from_position(PGN::Position.start(variant: :racing_kings)).tags).to eq('Variant' => 'Racing Kings')
    expect(PGN::Game.from_position(PGN::Position.start, tags: { variant: 'Atomic' }).variant).to eq(:standard)
    part = game('zh').root.main_line.to_a[3].to_game
    expect(PGN.parse(part.to_pgn).first.uci_moves).to eq(%w[P@e4 P@e2])
  end

  it 'keeps the castling of Chess960 in a variant' do
    start = PGN::Position.from_fen('4k3/8/8/8/8/8/8/1R3K1R w KQ - 3+3 7 9', variant: :three_check, chess960: true)
    written = PGN::Game.from_position(start).push('O-O').to_pgn(format: :export)
    expect(PGN.parse(written).first).to have_attributes(variant: :three_check, uci_moves: %w[f1h1])
    expect([written, pgn2('format', stdin: written).stdout]).to all(include('w HB - 3+3 7 9', '9. O-O'))
  end

  it 'refuses a drop without its tag, and any other variant by name' do
    expect { PGN.parse('1. e4 d5 2. exd5 Qxd5 3. @e4 *') }.to raise_error(PGN::ParseError, /drop @e4 needs the tag/)
    expect(pgn2('explore', stdin: '[Variant "Bughouse"] 1. e4 N@f6 *').stderr).to include('Bughouse is not supported')
  end

  it 'is formatted as the serializer writes it, and read back in every notation' do
    games = PGN.read(path)
    expect(pgn2('format', path).stdout).to eq(games.map { "#{_1.to_pgn(format: :export)}\n" }.join)
      .and include('3. @e4')
    [%w[--notation uci], %w[--notation lan], %w[--notation figurine], %w[--write-language de],
     %w[--keep-tags Event]].each do |options|
      language = :de if options.last == 'de'
      written = pgn2('format', path, *options).stdout
      expect(PGN.parse(written, language:).map(&:fen_list)).to eq(games.map(&:fen_list))
    end
  end

  it 'is chosen by variant, position, move and ending' do
    { { variant: :standard } => %w[chess], { variant: %w[ZH king_of_the_hill] } => %w[zh koth],
      { moves: 'e4 d5' } => %w[chess zh koth], { variant: :crazyhouse, moves: 'e4 d5 exd5 Qxd5 @e4' } => %w[zh],
      { fen: game('zh').fen_list[4] } => %w[zh], { fen: game('anti').current_position } => %w[anti],
      { ends: :variant_end } => %w[atomic], { variant: :antichess, material: 'KvB' } => %w[anti],
      { where: 'position(move "P@e2" or move "Nxf7#" or move "a8=K")' } => %w[zh atomic anti],
      { where: 'position(check)' } => [], { opening: 'scandinavian' } => %w[chess] }.each do |criteria, expected|
      expect(chosen(text, **criteria)).to eq(expected), "#{criteria} chose #{chosen(text, **criteria)}"
    end
    expect(events([:atomic, 'KOTH'].flat_map { PGN.parse(text, where: { variant: _1 }) })).to eq(%w[atomic koth])
  end

  it 'is never sought by the rules of another variant' do
    expect { PGN.count(path, moves: 'Nf3', variant: %i[atomic koth]) }.to raise_error(ArgumentError, /name one/)
    expect { PGN.explore(path, fen: game('atomic').starting_position, variant: :standard) }
      .to raise_error(ArgumentError, /position is of Atomic/)
    expect { PGN.count(path, fen: PGN::FEN::INITIAL.sub(' w', '/ w')) }.to raise_error(/9 ranks/)
    expect(PGN.explore(path, fen: game('zh').fen_list[4])).to match([include(san: '@e4')])
  end

  it 'has its drops in the letters of another language' do
    german = '[Variant "ZH"] 1. e4 d5 2. exd5 e6 3. dxe6 Lxe6 4. Lb5+ c6 5. Lxc6+ Sxc6 6. P@e4 L@d6 *'
    written = pgn2('format', '--notation', 'uci', '--write-language', 'de', stdin: german).stdout
    expect(PGN.parse(written, language: :de).first.uci_moves.last(2)).to eq(%w[P@e4 B@d6])
  end

  it 'is no duplicate of the same moves in another variant' do
    expect([PGN.count(path, unique: true), PGN.dedupe(path, StringIO.new)]).to eq([5, 5])
  end

  [%w[explore], %w[explore --depth 2], %w[merge], %w[export --per move], %w[export --to fen]].each do |command|
    it "is left out of #{command.join(' ')}, which says so, unless it is named" do
      standard = pgn2(*command, path, '--variant', 'standard')
      expect(pgn2(*command, path).to_a).to match([0, standard.stdout, /left out 4 games of other variants/])
      expect(pgn2(*command, path, '--variant', 'atomic').stdout)
        .to match(/Nf3|5N2/).and(satisfy { !_1.gsub(path, '').match?(/e4|4P3/) })
      expect(pgn2(*command, path, '--variant', 'atomic,horde').to_a).to match([2, '', /name one variant/])
    end
  end

  it 'is explored with its drops' do
    expect(PGN.explore(path, fen: game('zh').positions[4]).map { _1.values_at(:san, :uci) }).to eq([%w[@e4 P@e4]])
    tree = PGN.parse(PGN.explore(path, variant: :crazyhouse, moves: 'e4', depth: 9, to: :pgn)).first
    expect(tree.fen_list).to eq(game('zh').fen_list)
    expect { PGN.explore(path) }.to output(/left out 4 games .* unless variant: names/).to_stderr
  end

  it 'goes in no book, no tree of another variant and no search by opening' do
    expect(pgn2('book', 'build', path, '-o', file('a.bin'), '--min-games', '1').stderr).to include('left out 4 games')
    expect { PGN::Polyglot.build(path, StringIO.new, variant: :atomic) }.to raise_error(ArgumentError, /standard chess/)
    expect { PGN.merge([game('chess'), game('koth')]) }.to raise_error(ArgumentError, /King of the Hill and Standard/)
    expect { PGN.count(path, variant: :atomic, opening: 'a') }.to raise_error(ArgumentError, /standard chess only/)
  end

  it 'has a drop in its training data' do
    record = PGN.training_data(path, variant: :crazyhouse).unpack('@595C4')
    expect(record).to eq([1, 28, 28, 0])
  end

  it 'gives the same from a database, down to what is left out' do
    pgn2('import', path, '-o', database = file('mixed.pgndb'))
    [%w[explore], %w[explore --tag Event=zh], %w[explore --variant zh --moves e4], %w[merge --event o], %w[filter],
     %w[count --moves e4], %w[export --to fen --min-plies 6],
     %w[count --variant antichess --material KvB]].each do |command|
      expect(pgn2(*command, database)).to eq(pgn2(*command, path))
    end
    expect(pgn2('import', path, '-o', database, '--append', '--unique').stdout).to start_with('0 games added')
  end

  it 'has a perft on the command line' do
    expect(pgn2('perft', '3', '--variant', 'antichess').stdout).to eq("8067\n")
  end
end
