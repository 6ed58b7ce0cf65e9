# frozen_string_literal: true

RSpec.describe PGN::Node, '#to_svg' do
  include Pictures

  let(:node) { annotated_game.root.next.next }

  def last_move_of(pgn) = tinted(PGN.parse(pgn).first.root.main_line.to_a.last.to_svg, 'last-move')

  it 'has its own move, arrows, highlights and comment' do
    expect(node.to_svg).to eq(
      PGN::Position.start.move('e4').move('Nf6').to_svg(
        last_move: 'g8f6', arrows: ['Gf6e4'], highlights: ['Re4'],
        title: 'Chess position after 1... Nf6!?', description: 'Provocative.'
      )
    )
  end

  it 'lets options replace its own' do
    svg = node.to_svg(arrows: [], flipped: true)
    expect([svg_elements(svg, 'arrow'), tinted(svg, 'highlight')]).to eq([[], [[300, 300]]])
  end

  it "takes the root's marks from the game's comment" do
    svg = PGN.parse('{ The centre. [%csl Gd5] } 1. e4 *').first.root.to_svg
    expect([tinted(svg, 'highlight'), tinted(svg, 'last-move')]).to eq([[[300, 300]], []])
    expect(svg).to include('The centre.</desc>')
  end

  it "tints the king's squares for castling, and none for a pass" do
    expect(last_move_of(%([FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n\n1. O-O *))).to eq([[400, 700], [600, 700]])
    expect(last_move_of('1. e4 -- *')).to be_empty
  end

  it 'writes annotations as glyphs' do
    expect(PGN.parse('1. e4 $16 $3 $200 *').first.root.next.to_svg).to include('after 1. e4!! ± $200</title>')
  end

  it 'keeps markup in a comment as text' do
    svg = game_with_markup.root.next.to_svg
    expect(svg).to include('&lt;/script&gt;&lt;img')
    expect(svg).not_to match(/<(?:.?script|img|!)/)
  end
end
