# frozen_string_literal: true

RSpec.describe PGN::Puzzle do
  include ScriptedEngines

  # Légal's mate. After 5... Bxd1 only 6. Bxf7+ wins, and Black's reply is forced.
  let(:legal) do
    tagged_game('Legal', '1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0',
                White: 'A', Black: 'B', PlyCount: 13)
  end
  let(:fen) { 'rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq - 0 6' }

  def puzzles(text, **options) = PGN.puzzles(StringIO.new(text), depth: 3, **options)

  def after_blunder(fen, move) = %([FEN "#{fen}"]\n\n{ [%eval 0.0] } #{move} { [%eval #1] } *\n)

  it "goes on while there is one good move, and ends on the solver's" do
    expect(puzzles(legal).last).to have_attributes(
      position: have_attributes(fen:), solution: %w[Bxf7+ Ke7 Nd5#], ply: 10, blunder: '5... Bxd1',
      score: have_attributes(mate: 2)
    )
  end

  it 'is no puzzle if two moves win, or none does' do
    expect(puzzles(after_blunder('5k2/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1', 'Kg8')).map(&:solution)).to eq([['Rd8#']])
    expect(puzzles(after_blunder('5k2/5ppp/8/8/8/8/rr3PPP/2RR2K1 b - - 0 1', 'Kg8'))).to eq([])
    expect(puzzles(after_blunder('5k2/5pp1/7p/8/8/8/r4PPP/3R2K1 b - - 0 1', 'Kg8'))).to eq([])
  end

  it 'keeps the chances that a player had' do
    expect(%w[a b].map { |player| puzzles(legal, player:).map(&:ply).include?(10) }).to eq([true, false])
  end

  it 'yields each in turn' do
    found = []
    expect(PGN.puzzles(StringIO.new(legal), depth: 3) { found << _1.ply }).to be_nil
    expect(found).to include(10)
  end

  it "writes PGN with a FEN tag, and those of the game's tags that are still true" do
    run = pgn2('puzzles', '--depth', '3', stdin: legal)
    game = PGN.parse(run.stdout, strict: true).last
    expect(game.tags).to include('FEN' => fen, 'White' => 'A', 'Result' => '*', 'GameResult' => '1-0')
    expect(game.tags).not_to include('PlyCount')
    expect(game.moves.map(&:to_s)).to eq(%w[Bxf7+ Ke7 Nd5#])
    expect(run).to have_attributes(status: 0, stderr: /\A\d puzzles? from 1 game\n\z/)
  end

  it 'writes EPD that solve takes, and JSON' do
    path = File.join(folder, 'puzzles.epd')
    pgn2('puzzles', '--depth', '3', '-o', path, stdin: legal)
    expect(PGN::EPD.read(path).last.then { [_1['bm'], _1['id']] }).to eq([['Bxf7+'], 'A - B, after 5... Bxd1'])
    expect(pgn2('solve', path, '--depth', '6').stdout).to match(%r{\b(\d) ?(of|/) ?\1\b})
    expect(JSON.parse(pgn2('puzzles', '--depth', '3', '--json', stdin: legal).stdout).last)
      .to include('fen' => fen, 'solution' => %w[Bxf7+ Ke7 Nd5#], 'tags' => include('Result' => '1-0'))
  end

  it 'makes no puzzle with an engine that gives one line only' do
    engine = script(ScriptedEngines::UCI.merge(uci: ['option name MultiPV type spin default 1 min 1 max 9', 'uciok']),
                    go: ['info depth 1 score mate 1 pv d1d8', 'bestmove d1d8'])
    expect { puzzles(after_blunder('5k2/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1', 'Kg8'), engine:) }
      .to raise_error(PGN::EngineError, /no score for a second move/)
  end

  it 'does not replace the games with their puzzles' do
    File.write(path = File.join(folder, 'games.pgn'), legal)
    expect(pgn2('puzzles', path, '-o', path)).to have_attributes(status: 2, stderr: /would lose its games/)
    expect(File.read(path)).to eq(legal)
  end
end
