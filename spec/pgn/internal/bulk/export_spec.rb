# frozen_string_literal: true

RSpec.describe 'PGN.export' do
  include Databases::Folder

  let(:text) do
    tagged_game('a', '1. e2e4 { [%clk 0:03:00] [%eval 0.29] } e5 (1... c5) 1-0', WhiteElo: 2100, BlackElo: '?')
  end
  let(:after_e4) { 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1' }

  it 'writes a row for each game, named by its file and offset' do
    path = file('games.pgn', "; two games\n#{text}#{text}")
    expect(PGN.export(path, file('games.csv'))).to eq(2)
    expect(File.read(file('games.csv'))).to eq(<<~CSV)
      game,Event,Site,Date,Round,White,Black,Result,WhiteElo,BlackElo,ECO,Opening,TimeControl,Termination,plies,moves
      #{path}:12,"a","?",,"1","White","Black","1-0",2100,,"C20","King's Pawn Game",,,2,"e4 e5"
      #{path}:#{12 + text.size},"a","?",,"1","White","Black","1-0",2100,,"C20","King's Pawn Game",,,2,"e4 e5"
    CSV
  end

  it 'writes a row for each move' do
    expect(exported(text, per: :move, tags: %w[WhiteElo])).to eq(<<~CSV)
      game,ply,fen_before,san,uci,clock_seconds,eval_cp,eval_mate,WhiteElo
      (input):0,1,#{PGN::FEN::INITIAL},e4,e2e4,180.0,29,,2100
      (input):0,2,#{after_e4},e5,e7e5,,,,2100
    CSV
  end

  it 'gives JSON numbers and nulls' do
    expect(exported_rows(text.sub("\n\n", %(\n[WhiteRatingDiff "+5"]\n\n)),
                         tags: 'Round,WhiteElo,BlackElo,WhiteRatingDiff,Date'))
      .to eq([{ 'game' => '(input):0', 'Round' => '1', 'WhiteElo' => 2100, 'BlackElo' => nil, 'WhiteRatingDiff' => 5,
                'Date' => nil, 'plies' => 2, 'moves' => 'e4 e5' }])
  end

  it 'writes one JSON array, even of no rows' do
    wide = tagged_game('x' * 2000)
    [['', {}], [text * 2, {}], [wide + text, { per: :move, tags: 'Event' }]].each do |games, options|
      expect(JSON.parse(exported(games, to: :json, **options))).to eq(exported_rows(games, **options))
    end
  end

  it 'writes Parquet by the name, with the same bytes for any number of threads' do
    path = file('games.pgn', text * 3000)
    versions = [1, 3].map { |threads| PGN.export(path, file('g.parquet'), threads:) && File.binread(file('g.parquet')) }
    expect(versions.uniq).to match([start_with('PAR1').and(end_with('PAR1'))])
  end

  it 'leaves the pieces whole for a writer that keeps them' do
    # Enough rows for the Parquet encoder to give a piece before its last.
    path = file('games.pgn', text * 150_000)
    keeper = Struct.new(:pieces) { def write(piece) = pieces << piece }
    %i[parquet training csv].each do |to|
      PGN.export(path, file('whole'), to:)
      pieces = keeper.new([]).tap { |writer| PGN.export(path, writer, to:) }.pieces
      expect(pieces.map(&:b).join).to eq(File.binread(file('whole')))
    end
  end

  it 'names the opening by the moves where a game has no tag for it' do
    najdorf = '1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 *'
    games = [{}, { ECO: '?', Opening: 'Mine' }, { ECO: 'A00' }].map { tagged_game('a', najdorf, **_1) }.join
    name = 'Sicilian Defense: Najdorf Variation'
    %i[game move].each do |per|
      rows = exported_rows(games + tagged_game('a', '*'), per:, tags: 'ECO,Opening')
      expect(rows.map { _1.values_at('ECO', 'Opening') }.uniq)
        .to eq([['B90', name], %w[B90 Mine], ['A00', name], *([[nil, nil]] if per == :game)])
    end
  end

  it "adds each move's NAGs and comment" do
    moves = "{start} 1. e4!? $14 $5 {best\n by} (1. d4 $1 {no}) {[%clk 0:01:00]} e5 +- {} 2. Nf3 ; \"é\"\n*"
    expect(exported_rows(moves, per: :move, columns: %i[nags comment], tags: 'Round').map { _1.to_a.last(3).to_h })
      .to eq([{ 'nags' => '$5 $14', 'comment' => 'best by [%clk 0:01:00]', 'Round' => nil },
              { 'nags' => '$18', 'comment' => nil, 'Round' => nil },
              { 'nags' => nil, 'comment' => '"é"', 'Round' => nil }])
  end

  it 'gives the NAGs and comments of real games as the game tree does', :corpus, :untyped do
    games = PGN.read(corpus('games/lichess.pgn')).select { _1.pgn.include?('?? {') }
    wanted = games.flat_map { |game| game.root.main_line.map { [_1.nags, _1.comment] } }
    rows = exported_rows(games.map(&:pgn).join, per: :move, columns: 'nags,comment')
    found = rows.map { [_1['nags'].to_s.scan(/\d+/).map(&:to_i), _1['comment']] }
    expect(found).to eq(wanted).and(include([[4], /%eval/]))
  end

  describe 'at_match' do
    let(:checks) { '1. e4 f5 2. Qh5+ g6 3. Qxg6+ hxg6 * 1. d4 * 1. f3 e5 2. g4 Qh4# 0-1' }
    let(:options) { { where: 'position(check)', at_match: true } }

    it 'writes only the positions where the test holds' do
      expect(exported(checks, to: :fen, **options).lines).to eq(exported(checks, to: :fen).lines.values_at(3, 5, -1))
      expect(exported(checks, to: :epd, fen: after_e4, at_match: true)).to eq("#{after_e4.delete_suffix(' 0 1')}\n")
    end

    it 'writes the rows and the records of the moves that were played there' do
      expect(exported_rows(checks, per: :move, **options).map { _1.values_at('ply', 'san') })
        .to eq([[4, 'g6'], [6, 'hxg6']])
      records = PGN.training_data(StringIO.new(checks)).scan(/.{120}/mn)
      expect(exported(checks, to: :training, **options).b).to eq(records.values_at(3, 5).join)
    end

    it 'is refused for rows of games, and without a test of a position' do
      expect { exported(checks, **options) }.to raise_error(PGN::InvalidArgumentError, /row per move/)
      expect { exported(checks, to: :fen, at_match: true, min_plies: 1) }
        .to raise_error(PGN::InvalidArgumentError, /test of a position/)
    end
  end

  it 'writes each position as FEN or EPD, by the extension if need be' do
    expect(exported(text, to: :fen).lines(chomp: true)).to match([PGN::FEN::INITIAL, after_e4, %r{/4p3/.* e6 0 2\z}])
    PGN.export(StringIO.new(text), file('positions.EPD'))
    expect(File.readlines(file('positions.EPD'))[1]).to eq("#{after_e4.delete_suffix(' 0 1')}\n")
  end

  {
    '{[%clk 1:02:03.250]}' => [3723.25, nil, nil], "{[%clk\n0:00:07 ] [%clk 0:00:08]}" => [7.0, nil, nil],
    '{[%eval -1.155,18]}' => [nil, -116, nil], '{[%eval +.5]}' => [nil, 50, nil], '{[%eval #-3]}' => [nil, nil, -3],
    '{[%clk 5] [%eval 1e3] [%eval nan] [%eval #] [%clkx 0:00:01] [%eval [%eval 2]}' => [nil, 200, nil],
    '(1. d4 {[%eval 1]}) {so} {[%clk 0:00:01]}' => [1.0, nil, nil]
  }.each do |comments, values|
    it "reads #{comments.inspect} as the game tree does" do
      text = "{[%eval 9]} 1. e4 #{comments} e5 {[%clk 0:00:02] [%eval #1]} *"
      node = PGN.parse(text).first.root.next
      expect([exported_rows(text, per: :move).first.values.last(3), [node.clock, node.eval&.cp, node.eval&.mate]])
        .to all(eq(values))
    end
  end

  { '=1+1' => "'=1+1", '+1' => "'+1", '-1+1' => "'-1+1", '@SUM(A1)' => "'@SUM(A1)", ' =1' => "' =1", '-' => '-',
    "\t1" => "'\t1", 'a;=1' => 'a;=1', '=A1,"b"' => %('=A1,""b""), 'Zoë \\ x' => 'Zoë \\ x' }.each do |name, cell|
    it "keeps the name #{name.inspect} as text" do
      text = tagged_game('a', White: name.gsub(/["\\]/) { "\\#{_1}" })
      expect(exported(text, tags: 'White', header: false)).to eq(%[(input):0,"#{cell}",2,"e4 e5"\n])
      expect(exported_rows(text).first['White']).to eq(name)
    end
  end

  it "keeps a file's name as text" do
    File.write(file('=a,b'), '1. e4 *')
    Dir.chdir(folder) { PGN.export('=a,b', 'out.csv', tags: [], header: false) }
    expect(File.read(file('out.csv'))).to eq(%("'=a,b:0",1,"e4"\n))
  end

  it 'writes nothing of a bad game' do
    expect(exported("1. e4 e5 2. Ke3 *\n\n1. d4 *", per: :move, header: false,
                                                    on_error: :skip)).to match(/\A.*,d2d4,,,\n\z/)
  end

  it 'refuses a layout that makes no sense', :untyped do
    { { to: :xml } => /not a format/, { per: :ply } => /kind of row/, { to: :fen, tags: 'White' } => /no tags/,
      { columns: 'nags' } => /row per move/, { per: :move, columns: 'x' } => /one of nags, comment/,
      { to: :epd, columns: 'nags' } => /no tags, columns/,
      { tags: 'White,white' } => /two columns/, { tags: '=1+1' } => /name of a tag/ }.each do |options, message|
      expect { exported(text, **options) }.to raise_error(PGN::InvalidArgumentError, message)
    end
  end
end
