# frozen_string_literal: true

# What the specs of diagrams, the viewer and the terminal share.
module Pictures
  # Comments, nested variations, clocks, evals, marks, castling, en passant, a promotion and a check.
  ANNOTATED = <<~PGN
    [Event "Lesson"]
    [White "First player"]
    [Black "Second player"]
    [WhiteElo "1850"]
    [TimeControl "300+2"]
    [Result "1-0"]

    { An opening word. } 1. e4 { [%eval 0.3] [%clk 0:04:58] } 1... Nf6!? { Provocative. [%eval 0.5] [%clk 0:04:41]
    [%cal Gf6e4] [%csl Re4] } ({ More usual is } 1... e5 2. Nf3 (2. f4 exf4) 2... Nc6) (1... c5) 2. e5 { [%eval 0.4] }
    2... d5 3. exd6 Nc6 4. dxc7 e5 5. cxd8=Q+ { [%eval 9.5] } 5... Nxd8 6. Nf3 Be7 7. Be2 O-O { [%eval #12] } 1-0
  PGN
  MARKUP = %(</script><img src=x onerror="document.title='run'"> <!-- <script> ]]> &amp; {{script}} \\1)

  def annotated_game = PGN.parse(ANNOTATED).first

  # Has {MARKUP} wherever a user can put text.
  def game_with_markup
    game = PGN::Game.new(%w[e4 e5], %w[Event White Black WhiteElo].to_h { [_1, MARKUP] }.merge(MARKUP => 'x'))
    game.comment = game.moves.first.comment = game.moves.last.starting_comment = MARKUP
    game
  end

  # @return [Hash{String => String}] the piece on each square, by the first field of a FEN
  def placement(fen)
    cells = fen.split.first.split('/').zip(8.downto(1)).flat_map do |row, rank|
      row.gsub(/\d/) { '.' * _1.to_i }.chars.zip('a'..'h').map { |piece, file| ["#{file}#{rank}", piece] }
    end
    cells.to_h.reject { |_, piece| piece == '.' }
  end

  # @return [Array<Hash>] the attributes of each SVG element of that class
  def svg_elements(svg, name) = svg.scan(/<\w+ class="#{name}"[^>]*>/).map { |tag| tag.scan(/([\w-]+)="([^"]*)"/).to_h }

  # @return [Array<Array<Integer>>] the top left corners of the squares that paths of that class cover
  def tinted(svg, name) = svg_elements(svg, name).map { |path| path['d'].scan(/\d+/).first(2).map(&:to_i) }

  def png_size(png) = png.b.start_with?("\x89PNG\r\n\x1A\n".b) ? png.unpack('@16N2') : raise('not a PNG')

  def gif_size(gif) = gif.b.start_with?('GIF89a') ? gif.unpack('@6v2') : raise('not a GIF')

  # The hundredths of a second that each frame stays, from the block that comes before its picture.
  def gif_delays(gif) = gif.b.scan(/\x21\xF9\x04.(..).\x00\x2C/mn).map { |(delay)| delay.unpack1('v') }

  def embedded(html, name)
    require 'json'
    html.scan(%r{<script type="application/json" class="#{name}">(.*?)</script>}).map { |(json)| JSON.parse(json) }
  end
end
