# frozen_string_literal: true

RSpec.describe PGN::Position, '#to_svg' do
  include Pictures

  let(:position) { described_class.from_fen('4k3/8/8/1B6/8/8/P6P/4K3 b - - 0 1') }

  def places(svg) = svg_elements(svg, 'piece').map { |piece| [piece['data-piece'], piece['transform'][/\((.*)\)/, 1]] }
  def arrow_points(svg) = svg_elements(svg, 'arrow').first['d'].scan(/[\d.]+/).map(&:to_f).each_slice(2).to_a

  it 'puts each piece on its square, with White at the bottom' do
    expect(places(position.to_svg))
      .to eq([['k', '400 0'], ['B', '100 300'], ['P', '0 600'], ['P', '700 600'], ['K', '400 700']])
  end

  it 'puts Black at the bottom when flipped' do
    expect(places(position.to_svg(flipped: true))).to include(['k', '300 700'], ['B', '600 400'], ['K', '300 0'])
  end

  it 'makes a1 dark and h1 light' do
    dark = position.to_svg.lines.grep(/M0 0h800/).first.split('<path').last
    expect([dark.include?('M0 700h'), dark.include?('M700 700h')]).to eq([true, false])
  end

  it 'is 400 pixels wide, or the size given' do
    expect(position.to_svg).to start_with('<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400"')
    expect(position.to_svg(size: 192.5)).to include('width="192.5" height="192.5"')
  end

  it 'draws twelve different pieces' do
    drawings = described_class.start.to_svg.lines.grep(/class="piece"/).map { |line| line.sub(/<g .*?>/, '') }
    expect(drawings.uniq.size).to eq(12)
  end

  it 'needs no font, and has no id or style that another diagram could disturb' do
    expect(position.to_svg(last_move: 'f1b5', arrows: ['e8e7'])).not_to match(/<text|font|\bid=|href|url\(|style/)
  end

  it 'has coordinates that turn with the board, and can be left out' do
    white, black, none = [{}, { flipped: true }, { coordinates: false }].map do |options|
      position.to_svg(**options).lines.grep(/class="coordinates"/).join.scan(/ d="(.*?)"/)
    end
    expect(white.uniq.size).to eq(16)
    expect(black).to eq(white.each_slice(8).flat_map(&:reverse))
    expect(none).to be_empty
  end

  it 'marks a king in check' do
    expect(svg_elements(position.to_svg, 'check')).to match([include('transform' => 'translate(400 0)')])
    expect(svg_elements(described_class.start.to_svg, 'check')).to be_empty
  end

  it 'describes the position in words' do
    expect(position.to_svg).to include(
      'role="img"', '<title>Chess position</title>',
      '<desc>Black to move, in check. White: king e1, bishop b5, pawns a2 h2. Black: king e8.</desc>'
    )
  end

  it 'keeps markup in a title as text' do
    expect(position.to_svg(title: "<b>&\0",
                           description: "caf\xE9".b)).to include("&lt;b&gt;&amp;\uFFFD<",
                                                                 'café</desc>')
  end

  it 'draws boards that are no legal position' do
    ['8/8/8/3n4/8/8/8/8 w - - 0 1', 'r7/8/8/8/8/8/8/K7 w - - 0 1', 'KK6/8/8/8/8/8/8/r6P w - - 0 1'].each do |fen|
      drawn = svg_elements(PGN::FEN.new(fen).to_position.to_svg, 'piece')
      expect(drawn.to_h { _1.values_at('data-square', 'data-piece') }).to eq(placement(fen))
    end
  end

  it 'tints both squares of a last move that names them' do
    described = described_class.from_fen('4k3/8/8/8/8/8/P6P/4KB2 w - - 0 1').describe('Bb5')
    ['f1b5', 'Bf1-b5+', '♗f1–b5!', 'Bf1×b5', %w[f1 b5], described].each do |last_move|
      expect(tinted(position.to_svg(last_move:), 'last-move')).to eq([[500, 700], [100, 300]])
    end
  end

  it 'tints the destination of a last move in SAN, and nothing for a pass' do
    expect(%w[Bb5+ O-O-O --].map { tinted(position.to_svg(last_move: _1), 'last-move') })
      .to eq([[[100, 300]], [[200, 700]], []])
  end

  it 'takes a last move in every spelling that the reader takes' do
    expect(%w[♗b5 0-0-0 z0 ––].map { tinted(position.to_svg(last_move: _1), 'last-move') })
      .to eq([[[100, 300]], [[200, 700]], [], []])
  end

  it 'points an arrow from one square to the other' do
    points = arrow_points(position.to_svg(arrows: ['a2a4']))
    expect(points.first).to match([50, be_between(400, 500)])
    expect(points.map(&:last).max).to be_between(600, 700)
    expect(arrow_points(position.to_svg(arrows: ['a2a4'], flipped: true)).first).to match([750, be_between(300, 400)])
  end

  it 'circles the square of an arrow that goes nowhere' do
    expect(svg_elements(position.to_svg(arrows: ['a8a8']), 'arrow').first['d']).to start_with('M2 50a48 48')
  end

  it 'takes marks in several spellings' do
    arrows = ['Ra2a4', ['a2', 'a4', :red], { from: 'a2', to: 'a4', color: 'red' }, PGN::Arrow.from('Ra2a4')]
    highlights = ['Rd5', %w[d5 R], { square: 'd5', color: :red }, PGN::Highlight.from('Rd5')]
    svg = position.to_svg(arrows:, highlights:)
    expect(%w[arrow highlight].map { svg_elements(svg, _1).tally.values }).to eq([[4], [4]])
    expect(tinted(svg, 'highlight').first).to eq([300, 300])
  end

  it "takes a move for an arrow, such as an engine's promotion" do
    promotion = PGN::Position.from_fen('7k/P7/8/8/8/8/8/K7 w - - 0 1').describe('a8=Q')
    expect(['a7a8q', 'a7-a8=Q+', 'Ra7-a8', promotion].map { |move| position.to_svg(arrows: [move]) })
      .to all(eq(position.to_svg(arrows: ['Ga7a8'])))
  end

  it 'has four colours, and green by default' do
    fills = svg_elements(position.to_svg(highlights: %w[a1 Ga1 Ra1 Ya1 Ba1]), 'highlight').map { _1['fill'] }
    expect(fills.tally.values).to eq([2, 1, 1, 1])
  end

  [{ size: 0 }, { size: 10**30 }, { size: Float::NAN }, { size: '1" onload="x' }, { size: nil }, { last_move: 'e9' },
   { last_move: 5 }, { last_move: %w[e2 z4] }, { arrows: ['e2'] }, { arrows: [%w[e2 e4 pink]] }, { arrows: [nil] },
   { highlights: ['<a>'] }, { title: 5 }].each do |options|
    it("refuses #{options}", :untyped) { expect { position.to_svg(**options) }.to raise_error(PGN::Error) }
  end
end
