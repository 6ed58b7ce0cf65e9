# frozen_string_literal: true

require 'timeout'
require 'zlib'

RSpec.describe 'PNG and GIF' do
  include Pictures

  let(:start) { PGN::Position.start }
  let(:game) { PGN::Game.new(%w[e4 c5 Nf3]) }

  # No filter of PNG changes the first pixel.
  def corner_colour(png) = Zlib.inflate(png[(png.index('IDAT') + 4)..])[1, 3].unpack1('H*')

  describe '#to_png' do
    it 'gives a binary string of the size that is asked for' do
      pngs = [start.to_png, start.to_png(size: 1), game.root.last.to_png(size: 99.6)]
      expect(pngs.map { [png_size(_1), _1.encoding] }).to eq([400, 1, 100].map { [[_1, _1], Encoding::BINARY] })
    end

    it "has the board's own colour, under a node's marks" do
      game.root.last.highlights = ['Ra8']
      # 55% of c62f24 over f0e4ca.
      colours = [start, game.root.last].map { corner_colour(_1.to_png) }
      expect(colours).to match(['f0e4ca', /\Ad[89]8[01]6[ef]\z/])
    end

    it 'is not disturbed by markup in a comment' do
      expect(game_with_markup.root.next.to_png(title: "<\0>")).to eq(start.move('e4').to_png(last_move: 'e2e4'))
    end

    [0, -1, 8193, 10**30, Float::NAN, Float::INFINITY, '400', nil].each do |size|
      it "refuses a size of #{size.inspect}", :untyped do
        expect { start.to_png(size:) }.to raise_error(PGN::Error, /size/)
      end
    end

    it 'refuses SVG that it could not paint in full' do
      ['<text/>', '<path d="M0 0h1v1z" fill-rule="evenodd"/>', '<g opacity=".5"><g/></g>'].each do |part|
        expect { PGN.const_get(:Native)::Raster.png(%(<svg viewBox="0 0 8 8">#{part}</svg>), 8) }
          .to raise_error(PGN::InternalError, /cannot draw/)
      end
    end
  end

  describe '#to_gif' do
    it 'has a frame for the start and each move, holds the last, and repeats' do
      gif = game.to_gif(size: 48, delay: 0.25)
      expect([gif_size(gif), gif_delays(gif)]).to eq([[48, 48], [25, 25, 25, 75]])
      expect(gif).to include("NETSCAPE2.0\x03\x01\0\0".b).and end_with(';')
    end

    it 'takes a game of any length, or a part of one' do
      long = PGN::Game.new(%w[Nf3 Nf6 Ng1 Ng8] * 10)
      gifs = [PGN::Game.new([]).to_gif(size: 8), long.to_gif(size: 8), long.to_gif(size: 8, plies: 2)]
      expect(gifs.map { gif_delays(_1).size }).to eq([1, 41, 3])
    end

    it 'takes its side from the Orientation tag, unless it is told' do
      black = PGN::Game.new(%w[e4 c5 Nf3], Orientation: 'black')
      expect([black.to_gif(size: 48), black.to_gif(size: 48, flipped: false)])
        .to eq([game.to_gif(size: 48, flipped: true), game.to_gif(size: 48)]).and satisfy { _1.uniq.size == 2 }
    end

    it 'can be interrupted' do
      long = PGN::Game.new(%w[Nf3 Nf6 Ng1 Ng8] * 500)
      expect { Timeout.timeout(0.3) { long.to_gif(size: 1000) } }.to raise_error(Timeout::Error)
    end

    it 'raises on an illegal move' do
      expect { PGN::Game.new(%w[e4 e4]).to_gif }.to raise_error(PGN::IllegalMoveError)
    end

    [{ size: 2049 }, { delay: 0 }, { delay: 1e9 }, { delay: '1' }, { plies: 4 }, { plies: -1 }].each do |options|
      it("refuses #{options}", :untyped) { expect { game.to_gif(**options) }.to raise_error(PGN::InvalidArgumentError) }
    end
  end
end
