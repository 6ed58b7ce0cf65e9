# frozen_string_literal: true

RSpec.describe 'pgn2 diagram' do
  include Pictures

  let(:fen) { '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1' }
  let(:position) { PGN::Position.from_fen(fen) }

  it 'prints the SVG of a FEN, quoted or not' do
    expect([pgn2('diagram', fen), pgn2('diagram', *fen.split)].map(&:to_a)).to all(eq([0, position.to_svg, '']))
  end

  it "takes 'startpos' for a FEN, as analyse does" do
    expect(pgn2('diagram', 'startpos').stdout).to eq(PGN::Position.start.to_svg)
  end

  it 'passes its options on' do
    run = pgn2('diagram', fen, *%w[--size 200 --flip --last-move h8g8 --arrow a1a8,Re1e2 --arrow Bg8f8 --highlight Rg8
                                   --no-coordinates --title Mate])
    expect(run.stdout).to eq(position.to_svg(size: 200, flipped: true, last_move: 'h8g8', highlights: %w[Rg8],
                                             arrows: %w[a1a8 Re1e2 Bg8f8], coordinates: false, title: 'Mate'))
  end

  it 'plays moves first, and tints the last' do
    sicilian = PGN::Position.from_fen('rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2')
    expect(pgn2('diagram', '--moves', '1. e4 c5 2.Nf3').stdout).to eq(sicilian.to_svg(last_move: 'g1f3'))
    expect(pgn2('diagram', fen, '--moves', 'Ra8').stdout).to include('Black is checkmated')
  end

  it 'draws a bare board without kings' do
    expect(svg_elements(pgn2('diagram', '8/8/8/3N4/8/8/8/8').stdout,
                        'piece')).to match([include('data-square' => 'd5')])
  end

  it 'writes to a file, which a wrong call leaves alone' do
    Dir.mktmpdir do |folder|
      path = File.join(folder, 'mate.svg')
      expect([pgn2('diagram', fen, '-o', path), pgn2('diagram', 'x', '-o', path)].map(&:status)).to eq([0, 2])
      expect(File.read(path)).to eq(position.to_svg)
    end
  end

  it 'writes the format that the name or --to says' do
    Dir.mktmpdir do |folder|
      %w[a.PNG b.gif].each { pgn2('diagram', '--moves', 'e4 c5', '--size', '64', '-o', File.join(folder, _1)) }
      expect(png_size(File.binread("#{folder}/a.PNG"))).to eq([64, 64])
      expect(gif_delays(File.binread("#{folder}/b.gif"))).to eq([100, 100, 300])
    end
    expect(pgn2('diagram', fen, '--to', 'png').stdout.b).to eq(position.to_png)
  end

  describe '--game' do
    let(:games) do
      %([White "Tal"]\n\n1. e4 { [%cal Rg8f6] } c5 *\n\n[White "Euwe"]\n[Orientation "black"]\n\n1. d4 *\n)
    end

    def draw(*options, stdin: games) = pgn2('diagram', '--game', '-', *options, stdin:)
    def pieces(run) = svg_elements(run.stdout, 'piece').to_h { _1.values_at('data-square', 'data-piece') }

    it "draws the first game's last position, or that of a ply" do
      expect([draw, draw('--ply', '1'), draw('--ply', '0')].map { pieces(_1) }).to eq(
        %w[rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR
           rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR].map { placement(_1) }
      )
    end

    it "draws the move's own marks, unless others are given" do
      arrows = [[], %w[--arrow Bg1f3]].map { svg_elements(draw('--ply', '1', *_1).stdout, 'arrow') }
      expect(arrows).to match([[include('fill' => '#c62f24')], [include('fill' => '#1f62c4')]])
    end

    it 'draws the chosen game, from its own side' do
      second = PGN.parse(games).last.root.last
      expect([draw('--games', '2'), draw('--player', 'euwe')].map(&:stdout)).to all(eq(second.to_svg(flipped: true)))
      expect(draw('--games', '2', '--no-flip').stdout).to eq(second.to_svg)
    end

    it 'animates a game, as far as a ply' do
      expect(draw('--to', 'gif', '--size', '32').stdout.b).to eq(PGN.parse(games).first.to_gif(size: 32))
      expect(gif_delays(draw(*%w[--to gif --size 32 --ply 1 --delay 0.5]).stdout)).to eq([50, 150])
    end

    it 'does not draw the second game in place of a bad first one' do
      expect(draw(stdin: "1. e5 *\n\n#{games}").to_a).to match([1, '', include('illegal move', 'no game to draw')])
    end

    it 'leaves the output alone if nothing is chosen, and never replaces its input' do
      Dir.mktmpdir do |folder|
        path = "#{folder}/old".tap { File.write(_1, games) }
        expect(draw('--player', 'Eeuwe', '-o', path).to_a).to match([2, '', include("nearest: 'Euwe'", 'no game')])
        expect([pgn2('diagram', '--game', path, '-o', path).status, File.read(path)]).to eq([2, games])
      end
    end

    { %w[--ply 3] => 'from 0 to 2', %w[startpos] => 'takes the place', %w[--to gif --arrow e2e4] => '--arrow is for',
      %w[--to gif --delay soon] => 'not a delay', %w[--to gif --size 2049] => '1 to 2048' }.each do |arguments, cause|
      it("refuses #{arguments}") { expect(draw(*arguments).to_a).to match([2, '', include(cause)]) }
    end
  end

  { [] => 'needs a FEN', %w[startpos --ply 1] => 'need --game', %w[startpos --player Tal] => 'need --game',
    %w[startpos --to png --size 100000] => '1 to 8192', %w[startpos --delay 2] => 'for a GIF',
    %w[startpos --to jpg] => "not 'jpg'", %w[8/8] => 'rank', %w[--moves e5] => 'illegal move',
    %w[games.pgn] => 'put --game before', %w[--moves e4 --size 0] => '--size',
    %w[--moves e4 --arrow e2] => '"e2"' }.each do |arguments, cause|
    it "refuses #{arguments}" do
      expect(pgn2('diagram', *arguments).to_a).to match([2, '', include(cause)])
    end
  end
end
