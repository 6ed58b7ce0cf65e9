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

  { [] => 'needs a FEN', %w[8/8] => 'rank', %w[--moves e5] => 'illegal move', %w[--moves e4 --size 0] => '--size',
    %w[--moves e4 --arrow e2] => '"e2"' }.each do |arguments, cause|
    it "refuses #{arguments}" do
      expect(pgn2('diagram', *arguments).to_a).to match([2, '', include(cause)])
    end
  end
end
