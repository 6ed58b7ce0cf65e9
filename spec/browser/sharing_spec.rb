# frozen_string_literal: true

require 'open3'

RSpec.describe 'Taking a game out of the viewer', :browser do
  include_context 'with the viewer'

  let(:pgn) { %([White "Réti/../x"]\n[Black "Euwe"]\n\n1. e4 { One.\n\nTwo. } 1... e5 (1... c5) *\n) }

  # What the block copies, pasted into a box of another page. The notice is brief, so it is noted as it appears.
  def pasted
    browser.execute_script(<<~JS)
      const notice = document.querySelector('#notice');
      new MutationObserver(() => { window.said ||= notice.textContent; }).observe(notice, { childList: true });
    JS
    yield
    expect(eventually { evaluate('window.said || null') }).to start_with('Copied')
    visit('<!DOCTYPE html><textarea></textarea>')
    find('textarea').send_keys([:control, 'v'])
    find('textarea').property('value')
  end

  it 'copies the PGN, with its paragraphs', :firefox do
    view(pgn)
    expect(pasted { click_button('Copy PGN') }).to eq(pgn)
  end

  it 'copies on a page that has no clipboard' do
    view(pgn)
    evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined }) && 0")
    expect(pasted { click_button('Copy FEN') }).to eq('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1')
  end

  it 'downloads the PGN of the open game under a harmless name', :firefox do
    view("1. d4 *\n\n#{pgn}", place: '#2')
    click_button('Download PGN')
    path = File.join(Browser.downloads, 'Réti-x-Euwe.pgn')
    eventually { File.size?(path) }
    expect(File.read(path, encoding: 'UTF-8')).to eq(pgn)
  end

  it 'says why a game that PGN cannot hold has none' do
    visit(PGN::Game.new(%w[e4], { 'No name' => 'x' }).to_html)
    click_button('Copy PGN')
    expect(find('#notice').text).to include('cannot hold the tag name "No name"')
  end

  it "copies the FEN of a study's present position, by keys alone", :firefox do
    view(%([FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 31"]\n\n31. O-O-O *))
    expect(texts('#tags dt')).to eq(['Starting position'])
    press(:right)
    10.times { press(:tab) unless browser.switch_to.active_element.text == 'Copy FEN' }
    expect(pasted { press(:enter) }).to eq('4k3/8/8/8/8/8/8/2KR4 b - - 1 31')
  end

  describe 'on paper' do
    def printed_pages
      pdf = browser.print_page.unpack1('m')
      text, = Open3.capture2('pdftotext', '-raw', '-', '-', stdin_data: pdf, binmode: true)
      text.force_encoding('UTF-8').split("\f")
    end

    def words(pages) = pages.join(' ').split.join(' ')

    it 'has the whole game, with a diagram at each marked move', :firefox do
      view(Pictures::ANNOTATED.sub('Nc6 4.', 'Nc6 $201 4.').sub('6. Nf3', '6. Nf3 { [#] }'), '--title', 'Week 3')
      text = words(printed_pages)
      expect(text).to include('Week 3', 'First player 1850 – Second player', 'An opening word. 1. e4 Nf6!?',
                              'Provocative.', 'More usual is 1… e5 2. Nf3', '2. f4 exf4',
                              '5. cxd8=Q+ Nxd8', '7. Be2 O-O 1–0')
      expect(text.scan(/After (\S+ \S+)/).flatten).to eq(['1… Nf6!?', '3… Nc6', '6. Nf3'])
      expect(text).not_to include('Copy FEN', '[#]', '$201')
    end

    it 'draws each diagram at its own move' do
      view('1. e4 e5 2. Qh5?! Nc6 *')
      printed_pages
      pieces = browser.find_elements(css: 'figure use')
      expect(pieces.to_h { |piece| %w[data-square data-piece].map { piece.dom_attribute(_1) } })
        .to eq(placement('rnbqkbnr/pppp1ppp/8/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR'))
    end

    it 'has a diagram that the comment before a variation asks for' do
      view('1. e4 ({ [#] Slower is } 1. d4 d5) *')
      expect(words(printed_pages)).to include('Slower is 1. d4 After 1. d4')
    end

    it 'runs on to further sheets' do
      view("#{'Nf3! Nf6 Ng1 Ng8 ' * 20} e4 *")
      pages = printed_pages
      expect([pages.size, words(pages)]).to match([be > 1, include('41. e4')])
    end

    it 'keeps the answers of a quiz back' do
      view(%([FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n{ Mate in one. } 1. Ra8# 1-0), '--quiz')
      expect(words(printed_pages)).to end_with('Mate in one. White to move')
    end
  end
end
