# frozen_string_literal: true

RSpec.describe 'Pictures of variants' do
  include Pictures

  let(:pockets) { position('r3k3/8/8/8/8/5N2/8/Q~3K3[PPPPPPPPPPNppppppppp] b - - 0 1', :crazyhouse) }
  let(:drops) { '[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. @c4 *' }
  let(:explosion) { '[Variant "Atomic"] 1. Nf3 d5 2. Ne5 a6 3. Nxf7# 1-0' }

  def position(fen, variant) = PGN::FEN.new(fen, variant:).to_position
  def words(svg) = svg[%r{<desc>(.*)</desc>}, 1].gsub('&#39;', "'")
  def ending(game) = embedded(game.to_html, 'details').first['ending']

  def screen(pgn, keys)
    StringIO.new.tap { PGN.parse(pgn).first.play(input: StringIO.new(keys), output: _1) }.string
  end

  describe 'a diagram' do
    it 'lists the pieces and the pockets, whatever was promoted' do
      expect(words(pockets.to_svg)).to eq(
        'Crazyhouse. Black to move. White: king e1, queen a1, knight f3. Black: king e8, rook a8. ' \
        "White's pocket: 10 pawns, 1 knight. Black's pocket: 9 pawns."
      )
    end

    it "draws each pocket along its owner's edge" do
      places = [false, true].map do |flipped|
        svg_elements(pockets.to_svg(flipped:), 'pocket').to_h { [_1['data-piece'], _1['transform'][/(\d+)\)/, 1].to_i] }
      end
      expect(places).to eq([{ 'p' => 0, 'P' => 872, 'N' => 872 }, { 'P' => 0, 'N' => 0, 'p' => 872 }])
    end

    it 'paints each count differently, in a square of the size asked for' do
      pictures = (0..11).map { position("4k3/8/8/8/8/8/8/4K3[#{'P' * _1}] w - - 0 1", :crazyhouse).to_png(size: 90) }
      expect([pictures.uniq.size, png_size(pictures.last)]).to eq([12, [90, 90]])
    end

    it 'shows the checks that remain' do
      one, two = %w[1+3 2+3].map { position("4k3/8/8/8/8/8/8/R3K3 w - - #{_1} 0 1", :three_check) }
      expect(words(one.to_svg)).to end_with('White needs 1 more check. Black needs 3 more checks.')
      expect(one.to_png(size: 90)).not_to eq(two.to_png(size: 90))
    end

    it 'tints the square of a drop, and circles it for an arrow' do
      expect(%w[N@f3 @f3].map { tinted(pockets.to_svg(last_move: _1), 'last-move') }).to all(eq([[500, 500]]))
      expect(['P@d4', pockets.describe('@d4')].map { pockets.to_svg(arrows: [_1]) })
        .to all(eq(pockets.to_svg(arrows: ['d4d4'])))
    end

    it 'marks an attacked king only if that is check' do
      glows = %i[three_check atomic antichess].map do |variant|
        svg_elements(position("8/8/8/8/8/8/#{variant == :three_check ? 'k3' : '3k'}K2r/8 w - - 0 1", variant).to_svg,
                     'check').size
      end
      expect(glows).to eq([1, 0, 0])
    end

    it 'draws a board that cannot be played' do
      game = PGN::Game.new([], { 'Variant' => 'Crazyhouse', 'FEN' => '8/8/8/8/8/8/8/7K[Q] w - - 0 1' })
      expect(words(game.root.to_svg)).to start_with('Crazyhouse. White to move.').and include('pocket: 1 queen')
    end
  end

  {
    atomic: ['8/8/8/8/8/8/4K2r/8 b - - 0 1', '1-0', 'White won by blowing up the king'],
    antichess: ['8/8/8/8/8/8/7r/8 w - - 0 1', '1-0', 'White won by having no move left'],
    king_of_the_hill: ['8/8/8/3k4/8/8/4K3/8 w - - 0 1', '0-1', 'Black won by reaching the centre'],
    three_check: ['R3k3/7R/8/8/8/8/8/4K3 b - - 0+3 0 1', '1-0', 'White won by the third check'],
    horde: ['4k3/8/8/8/8/8/8/8 w - - 0 1', '0-1', 'Black won by capturing the whole horde'],
    racing_kings: ['k6K/8/8/8/8/8/8/8 w - - 0 1', '1/2-1/2', 'Draw, as both kings reached the eighth rank']
  }.each do |variant, (fen, result, reason)|
    it "names the end of #{variant}" do
      game = PGN.parse(%([Variant "#{variant}"]\n[FEN "#{fen}"]\n[Termination "Normal"]\n\n#{result})).first
      expect([words(game.root.to_svg).split('. ')[1], ending(game)]).to all(eq(reason))
    end
  end

  it 'does not explain a result that contradicts the board' do
    game = PGN::Game.new(%w[Nf3 d5 Ne5 a6 Nxf7], { 'Variant' => 'Atomic' }, '0-1')
    expect(ending(game)).to eq('Black won')
  end

  it 'makes one page of evaluated games in every variant' do
    variants = %i[standard crazyhouse atomic antichess king_of_the_hill three_check horde racing_kings]
    games = variants.map do |variant|
      game = PGN::Game.from_position(PGN::Position.start(variant:))
      4.times { game.push(game.current_position.legal_moves.min).moves.last.comment = '[%eval 0.5]' }
      game.to_pgn
    end
    page = pgn2('view', '--quiz', stdin: games.join("\n"))
    expect(page).to have_attributes(status: 0, stderr: '')
    expect(embedded(page.stdout, 'heading').map { _1['variant'] })
      .to eq([nil, 'Crazyhouse', 'Atomic', 'Antichess', 'King of the Hill', 'Three-check', 'Horde', 'Racing Kings'])
  end

  it 'animates drops' do
    expect(gif_delays(PGN.parse(drops).first.to_gif(size: 60)).size).to eq(6)
  end

  it 'shows pockets and endings in the terminal' do
    expect(screen(drops, 'G')).to include('Chess game · Crazyhouse', "White's pocket: empty.\nBlack's pocket: 1 pawn.")
    expect(screen(explosion, 'G')).to include('3. Nxf7#  1-0  White won by blowing up the king')
  end

  describe 'pgn2 diagram --variant' do
    def drawn(*arguments, **input) = words(pgn2('diagram', '--variant', *arguments, **input).stdout)

    it 'reads a FEN and moves by those rules' do
      expect(drawn('zh', '4k3/8/8/8/8/8/8/4K3[NN] w - - 0 1', '--moves', 'N@f6'))
        .to include('Black to move, in check', "White's pocket: 1 knight.")
    end

    it "draws the variant's start" do
      expect(drawn('racing kings')).to start_with('Racing Kings. White to move. White: king h2')
    end

    it 'chooses the game' do
      expect(drawn('atomic', '--game', '-', stdin: "#{drops}\n\n#{explosion}")).to start_with('Atomic. White won')
    end

    it 'refuses an unknown name' do
      expect(pgn2('diagram', '--variant', 'duck')).to have_attributes(status: 2, stderr: /duck.*crazyhouse/)
    end
  end
end
