# frozen_string_literal: true

RSpec.describe 'Variants in the viewer', :browser do
  include_context 'with the viewer'

  let(:drops) { game('Crazyhouse', '1. N@f3 @e6 2. @e4 *', '4k3/8/8/8/8/8/8/Q~3K1N1[PPNp] w - - 0 1') }
  let(:king) { game('Antichess', '1. a8=K *', '8/P7/8/8/8/8/7p/8 w - - 0 1') }

  def game(variant, moves, fen = nil) = %([Variant "#{variant}"]\n#{%([FEN "#{fen}"]\n) if fen}\n#{moves}\n\n)
  def slot(piece) = find(".table .slot[data-piece=#{piece}]")
  def pocket(side) = browser.find_elements(css: "##{side}-pocket .slot:not(.empty)").map { _1.attribute('aria-label') }
  def verdict = find('#verdict').text

  it 'plays a page of mixed games, each by its rules', :firefox do
    view("#{drops}#{game('Atomic', '1. Nf3 d5 2. Ne5 a6 3. Nxf7# 1-0')}1. e4 *")
    expect([pocket(:white), pocket(:black)]).to eq([['2 White pawns', '1 White knight'], ['1 Black pawn']])
    press(:end)
    expect([board, pocket(:white)]).to eq([placement('4k3/8/4p3/8/4P3/5N2/8/Q3K1N1'), ['1 White pawn']])
    expect(texts('#fen')).to eq(['4k3/8/4p3/8/4P3/5N2/8/Q~3K1N1[P] b - - 3 2'])
    press(']', :end)
    expect(board).to eq(placement('rnbq3r/1pp1p1pp/p7/3p4/8/8/PPPPPPPP/RNBQKB1R'))
    expect(texts('#subtitle, .ending')).to eq(['Atomic', 'White won by blowing up the king'])
    expect(slot('P')).not_to be_displayed
  end

  it 'counts checks, numbers the moves, and prints both' do
    view(game('Three-check', '1. e4 e5 2. Bc4 Nc6 3. Bxf7+! *'))
    press(:end)
    expect(texts('.row .number')).to eq(%w[1 2 3])
    expect(texts('#white .checks') + texts('#black .checks')).to eq(['2 checks to go', '3 checks to go'])
    evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(texts('figure > :not(svg)')).to eq(['Black: 3 checks to go', 'White: 2 checks to go', 'After 3. Bxf7+!'])
  end

  it "prints the pockets with a handout's diagram" do
    view(drops)
    evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(evaluate("[...document.querySelectorAll('figure .slot')].map((it) => it.dataset.piece + it.textContent)"))
      .to eq(%w[p1 P2 N1])
  end

  describe 'the quiz' do
    def point_at(action, square)
      step = find('#board').size.width / 8.0
      action.move_to(find('#board'), ((square.ord - 100.5) * step).round, ((4.5 - square[1].to_i) * step).round,
                     duration: 0)
    end

    it 'takes a drop by drag and by taps', :firefox do
      view(drops, '--quiz')
      point_at(browser.action.move_to(slot('N'), duration: 0).pointer_down(:left), 'f3').pointer_up(:left).perform
      expect(verdict).to eq('Right: 1. N@f3')
      %w[e8 e4].zip(['P@e8 is not a legal move here.', 'Right: 2. @e4']) do |square, answer|
        slot('P').click
        point_at(browser.action, square).click.perform
        expect(verdict).to eq(answer)
      end
      expect(board).to eq(placement('4k3/8/4p3/8/4P3/5N2/8/Q3K1N1'))
    end

    it 'takes a drop by touch' do
      view(drops, '--quiz', **Browser::PHONE)
      from, box = [slot('N'), find('#board')].map(&:rect)
      to = { x: box.x + (box.width * 5.5 / 8), y: box.y + (box.height * 5.5 / 8) }
      { touchStart: [{ x: from.x + 20, y: from.y + 20 }], touchMove: [to], touchEnd: [] }.each do |type, points|
        browser.execute_cdp('Input.dispatchTouchEvent', type:, touchPoints: points)
      end
      expect(verdict).to eq('Right: 1. N@f3')
    end

    it 'takes a drop by keys, and by typing' do
      view(drops, '--quiz')
      find('#typed-move').send_keys('Nf3', :enter)
      expect(verdict).to eq("Nf3 is not the game's move. Try again.")
      slot('N').send_keys(:enter)
      press(:right, :down, :enter)
      expect(verdict).to eq('Right: 1. N@f3')
      find('#typed-move').send_keys('p@e4', :enter)
      expect(verdict).to eq('Right: 2. @e4')
    end

    it 'offers a king only where a pawn may become one' do
      offers = [game('Standard', '1. a8=Q *', '8/P7/7k/8/8/8/8/4K3 w - - 0 1'), king].map do |pgn|
        view(pgn, '--quiz')
        %w[a7 a8].each { point_at(browser.action, _1).click.perform }
        texts('#promotion button:not([hidden])')
      end
      expect(offers).to eq([%w[Queen Rook Bishop Knight Cancel], %w[Queen Rook Bishop Knight King Cancel]])
      click_button('King')
      eventually { verdict == 'Right: 1. a8=K' }
      expect(board).to eq('a8' => 'K', 'h2' => 'p')
    end
  end
end
