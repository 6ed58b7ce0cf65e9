# frozen_string_literal: true

require 'open3'

RSpec.describe 'A diagram, once rendered', :browser do
  include Pictures

  before { require 'chunky_png' }

  let(:position) { PGN::Position.from_fen('r1bqk2r/pppp1Bpp/2n2n2/2b1p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 0 5') }
  let(:marked) { position.to_svg(last_move: 'c4f7', arrows: %w[e8f7 Rf3e5 Bh1h1], highlights: %w[Yd5], flipped: true) }

  def in_rsvg(svg)
    png, status = Open3.capture2('rsvg-convert', stdin_data: svg, binmode: true)
    raise 'rsvg-convert failed' unless status.success?

    ChunkyPNG::Image.from_blob(png)
  end

  def in_chromium(text, extension: 'svg', height: 400)
    visit(text, width: 400, height:, extension:)
    ChunkyPNG::Image.from_blob(browser.screenshot_as(:png))
  end

  # Edges are smoothed a little differently by each program, so only a strong difference counts.
  def differing_pixels(one, other, by: 80)
    one.pixels.zip(other.pixels).count do |pair|
      next false if pair.first == pair.last

      channels = pair.map { |pixel| ChunkyPNG::Color.to_truecolor_bytes(pixel) }.transpose
      channels.any? { |first, second| (first - second).abs > by }
    end
  end

  it 'looks alike in Chromium and rsvg-convert' do
    expect(differing_pixels(in_chromium(marked), in_rsvg(marked))).to be < 20
  end

  it 'looks alike as a PNG and in rsvg-convert' do
    png = position.to_png(last_move: 'c4f7', arrows: %w[e8f7 Rf3e5 Bh1h1], highlights: %w[Yd5], flipped: true)
    expect(differing_pixels(ChunkyPNG::Image.from_blob(png), in_rsvg(marked), by: 50)).to be < 20
  end

  it 'has the diagram of each move as a frame of a GIF, when Chromium decodes that' do
    game = PGN.parse('1. e4 f5 { [%cal Rd1h5,Bg1f3] [%csl Ye8] } 2. -- -- 3. Qh5+ g6 *').first
    visit('<!DOCTYPE html>')
    frames = browser.execute_async_script(<<~JS, game.to_gif(size: 160).bytes)
      const decoder = new ImageDecoder({ data: new Uint8Array(arguments[0]), type: 'image/gif' });
      const canvas = Object.assign(document.createElement('canvas'), { width: 160, height: 160 });
      await decoder.tracks.ready;
      const frames = [];
      while (frames.length < decoder.tracks.selectedTrack.frameCount) {
        canvas.getContext('2d').drawImage((await decoder.decode({ frameIndex: frames.length })).image, 0, 0);
        frames.push(canvas.toDataURL());
      }
      arguments[1](frames);
    JS
    stills = [game.root, *game.root.main_line].map { ChunkyPNG::Image.from_blob(_1.to_png(size: 160)) }
    faults = frames.zip(stills).map do |url, still|
      differing_pixels(ChunkyPNG::Image.from_data_url(url), still, by: 16)
    end
    expect(faults).to eq([0] * 7)
  end

  it 'is compared closely enough to miss no pawn and no coordinates' do
    plain = in_rsvg(position.to_svg)
    expect(differing_pixels(plain, in_rsvg(position.to_svg(coordinates: false)))).to be > 40
    position.board.update('a2', nil)
    expect(differing_pixels(plain, in_rsvg(position.to_svg))).to be > 40
  end

  it 'looks the same beside another diagram as alone' do
    style = '<style>body { margin: 0 } svg { display: block }</style>'
    page = "<!DOCTYPE html>#{style}#{PGN::Position.start.to_svg}#{marked}"
    together = in_chromium(page, extension: 'html', height: 800)
    expect(differing_pixels(together.crop(0, 400, 400, 400), in_chromium(marked))).to eq(0)
  end

  it 'has twelve pieces that differ at 24 pixels, on both colours' do
    image = in_rsvg(PGN::FEN.new('KQRBNP2/KQRBNP2/kqrbnp2/kqrbnp2/8/8/8/8 w - - 0 1').to_position
                            .to_svg(size: 192, coordinates: false))
    [*0..5].product([*0..3]).group_by { |cell| cell.sum.odd? }.each_value do |cells|
      pictures = cells.map { |column, row| image.crop(column * 24, row * 24, 24, 24) }
      expect(pictures.combination(2).map { |pair| differing_pixels(*pair) }.min).to be > 30
    end
  end

  it 'is well-formed XML that keeps markup as text' do
    node = game_with_markup.root.next
    node.comment += "\u0001"
    visit(node.to_svg(title: Pictures::MARKUP), extension: 'svg')
    expect(texts('parsererror, script, img')).to be_empty
    expect(texts('title, desc')).to all(include(Pictures::MARKUP)).and have_attributes(size: 2)
  end
end
