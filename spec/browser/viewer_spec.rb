# frozen_string_literal: true

RSpec.describe 'The viewer', :browser do
  include_context 'with the viewer'

  let(:start) { placement('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR') }

  context 'with an annotated game', :firefox do
    before { visit(annotated_game.to_html) }

    it 'opens at the start, with the players and no list of games' do
      expect(board).to eq(start)
      expect(texts('.name, .rating')).to eq(['Second player', '', 'First player', '1850'])
      expect(find('#games')).not_to be_displayed
    end

    it 'steps by key, and stops at both ends' do
      press(:left, :right, :right, :right, :left)
      expect(board).to eq(placement('rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR'))
      press(:end, :right)
      expect(board).to eq(placement('r1bn1rk1/pp2bppp/5n2/4p3/8/5N2/PPPPBPPP/RNBQK2R'))
      press(:home)
      expect(board).to eq(start)
    end

    it 'steps by button' do
      seen = %w[forward forward back last first].map { |id| find("##{id}").click.then { current_move } }
      expect(seen).to eq(['e4', 'Nf6!?', 'e4', 'O-O', nil])
    end

    it 'goes to a clicked move, and shows it and its check' do
      click_move('cxd8=Q+')
      expect(board).to eq(placement('r1bQkb1r/pp3ppp/2n2n2/4p3/8/8/PPPP1PPP/RNBQKBNR'))
      expect(on_screen('#last-move rect').keys).to eq(%w[c7 d8])
      expect(on_screen('#check use').keys).to eq(%w[e8])
    end

    it 'enters a nested variation by click, follows it, and backs out' do
      click_move('2. f4')
      press(:right, :right)
      expect(board).to eq(placement('rnbqkbnr/pppp1ppp/8/8/4Pp2/8/PPPP2PP/RNBQKBNR'))
      press(:left, :left)
      expect(current_move).to eq('1… e5')
      press(:escape)
      expect(current_move).to eq('e4')
    end

    it 'switches between variations by key' do
      press(:right, :right)
      seen = %i[down down down up].map { |key| press(key).then { current_move } }
      expect(seen).to eq(['1… e5', '1… c5', 'Nf6!?', '1… c5'])
    end

    it 'lists comments and variations in the order of the PGN' do
      expect(texts('.aside > *').map(&:strip)).to eq(
        ['An opening word.', 'Provocative.', 'More usual is 1… e5 2. Nf3', '2. f4 exf4', '2… Nc6', '1… c5']
      )
    end

    it 'flips the pieces, the marks and the players' do
      from_black = { files: 'hgfedcba', ranks: '12345678' }
      press(:right, :right, 'f')
      expect(board(**from_black)).to eq(placement('rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR'))
      expect(on_screen('#highlights path', **from_black).keys).to eq(%w[e4])
      expect(on_screen('#arrows path', **from_black).keys).to contain_exactly(match(/\A[ef]5\z/))
      expect(find('#white').location.y).to be < find('#black').location.y
    end

    it 'shows the clocks' do
      seen = Array.new(3) { texts('.clock').tap { press(:right) } }
      expect(seen).to eq([%w[5:00 5:00], %w[5:00 4:58], %w[4:41 4:58]])
    end

    it 'goes to the move that is clicked in the graph' do
      graph = find('#graph')
      # The ninth of fourteen plies, measured from the middle.
      browser.action.move_to(graph, graph.size.width * 2 / 14, 0).click.perform
      expect([current_move, find('#eval').text]).to eq(['cxd8=Q+', '+9.50'])
    end

    it 'comes back to the same move after a reload' do
      click_move('exf4')
      browser.navigate.refresh
      expect(current_move).to eq('exf4')
    end
  end

  it 'has no graph or clocks for a game without them' do
    visit(PGN::Game.new(%w[e4], { 'TimeControl' => '60' }).to_html)
    expect([find('#graph').displayed?, texts('.clock')]).to eq([false, ['', '']])
  end

  it 'numbers a game that starts with Black' do
    visit(PGN.parse(%([FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 31"]\n\n31... Kd7 32. O-O-O+ *)).first.to_html)
    expect(texts('.row')).to eq(['31…Kd7', '32O-O-O+'])
  end

  it 'shows markup as text' do
    visit(game_with_markup.to_html)
    expect(texts('.name, .comment')).to eq([Pictures::MARKUP] * 5)
    expect(texts('#subtitle')).to eq(["#{Pictures::MARKUP} · C20 King's Pawn Game"])
    expect(browser.title).to start_with(Pictures::MARKUP)
    expect(texts('img')).to be_empty
  end

  it 'shows variations a thousand deep' do
    visit(PGN.parse("#{'Nf3 (Nf3 Nf6 (Nf6 Ng1 (Ng1 Ng8 (Ng8 ' * 250}e4#{')' * 1000} *").first.to_html)
    browser.find_elements(css: '.line .move').last.click
    expect(texts('.line').size).to eq(1000)
    expect(board).to eq(placement('rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR'))
  end

  it 'is dark when the system is, until the button is pressed' do
    brightness = -> { evaluate('getComputedStyle(document.body).backgroundColor')[/\d+/].to_i }
    visit(annotated_game.to_html, scheme: 'dark')
    expect { find('#theme').click }.to change(&brightness).from(be < 50).to(be > 200)
  end

  [[360, 640], [390, 844], [844, 390], [768, 1024]].each do |width, height|
    it "fits a screen of #{width} by #{height}" do
      visit(annotated_game.to_html, width:, height:)
      expect(evaluate('document.documentElement.scrollWidth')).to eq(width)
      expect(%w[#board .controls].map { find(_1).rect }.map { _1.y + _1.height }).to all(be <= height)
      expect(find('#board').size.width).to be > 270
    end
  end

  context 'with several games' do
    it 'finds one in the list and opens it' do
      visit(pgn2('view', classics).stdout)
      find('#search').send_keys('fischer byrne')
      expect(texts('.game b')).to eq(['Byrne, Donald – Fischer, Robert James'])
      find('.game').click
      expect(browser.title).to eq('Byrne, Donald – Fischer, Robert James')
      press(:end)
      expect(board).to eq(placement('1Q6/5pk1/2p3p1/1p2N2p/1b5P/1bn5/2r3P1/2K5'))
    end

    it 'keeps the list behind a button on a phone' do
      visit(pgn2('view', classics).stdout, width: 390, height: 844)
      find('#open-games').click
      find('.game:nth-child(2)').click
      expect([find('#games').displayed?, find('#black .name').text]).to eq([false, 'Kieseritzky, Lionel'])
      press('[')
      expect(find('#white .name').text).to eq('Morphy, Paul')
    end

    it 'shows a whole file of games', :corpus do
      visit(pgn2('view', corpus('games/lichess.pgn')).stdout)
      expect(texts('.game').size).to eq(438)
      press(:end)
      expect([current_move, texts('.clock')]).to eq(['Qg2#', %w[0:52 2:52]])
    end
  end
end
