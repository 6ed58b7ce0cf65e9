# frozen_string_literal: true

RSpec.describe "The viewer's score sheet", :browser do
  include_context 'with the viewer'

  # The texts of these elements as the eye meets them: from the top, and from the left.
  def in_reading_order(css)
    browser.find_elements(css:).sort_by { [(_1.rect.y + (_1.rect.height / 2)).round / 20, _1.rect.x] }.map(&:text)
  end

  it 'keeps moves and Hebrew comments in their order', :firefox do
    view('1. e4 e5 (1... c5 {הגנה} 2. Nf3 {המסע} 2... d6 {או} 3. d4) *')
    expect(in_reading_order('.line > *')).to eq(['1… c5', 'הגנה', '2. Nf3', 'המסע', '2… d6', 'או', '3. d4'])
  end

  it 'runs each paragraph in its own direction' do
    view("1. e4 {הגנה טובה.\n\nA good defence.} *")
    expect(browser.find_elements(css: '.comment').map { _1.css_value('direction') }).to eq(%w[rtl ltr])
  end

  ["\u202E", "\u2069\u202E", "\u2029\u202E"].each do |controls|
    it "lets #{controls.dump} in a name turn nothing else round" do
      view(%([Event "Open#{controls}"]\n[Round "12"]\n[White "Ab#{controls}cd"]\n[Black "Euwe"]\n\n1. e4 *))
      ends = browser.execute_script(<<~JS)
        const leftOf = (text, at) => {
          const letter = new Range();
          letter.setStart(text, at);
          letter.setEnd(text, at + 1);
          return letter.getBoundingClientRect().left;
        };
        return ['#title', '#subtitle'].map((css) => document.querySelectorAll(`${css} bdi`)).map(([first, second]) =>
          [leftOf(first.firstChild, 0), leftOf(second.firstChild, 0), leftOf(second.firstChild, 3)]);
      JS
      expect(ends).to eq(ends.map(&:sort))
    end
  end

  it 'shows paragraphs and lists, but not where a program wrapped the text', :firefox do
    view("1. e4 {The best\nby test.\n\nPlans:\n- d4\n- Nf3} (1. d4 {One.\n\nTwo.} d5) *")
    comments = browser.find_elements(css: '.comment')
    expect(comments.map(&:text)).to eq(['The best by test.', "Plans:\n- d4\n- Nf3", 'One.', 'Two.'])
    expect(comments.map { _1.location.y }.each_cons(2)).to all(satisfy { |upper, lower| upper + 15 < lower })
  end

  it 'keeps the break after a year or a mate, and tells a numbered list from moves' do
    kept = "Played in 1858.\nIt ends in Rd8#.\nPlans:\n1. Develop\n2. Castle"
    view("1. e4 {#{kept}} e5 {Now\n2. Nf3 or\n2. exd5 or\n2. O-O or 2.\nd4} *")
    expect(texts('.comment')).to eq([kept, 'Now 2. Nf3 or 2. exd5 or 2. O-O or 2. d4'])
  end

  it 'does not jump back at Space after a click', :firefox do
    view('1. e4 e5 2. Nf3 Nc6 *')
    click_move('e4')
    press(:right, :right, :space)
    expect(current_move).to eq('Nf3')
    find('#first').click
    press(:right, :space)
    expect(current_move).to eq('e4')
  end

  it "draws the marks of a variation's starting comment with its first move" do
    view('1. e4 ({ [%cal Gg1g3] [%csl Rd5] } 1. d4 d5) *')
    click_move('1. d4')
    expect([on_screen('#arrows path').keys, on_screen('#highlights path').keys]).to eq([%w[g2], %w[d5]])
    press(:right)
    expect(on_screen('#arrows path')).to be_empty
  end

  it 'shows the title that it was given' do
    view('1. e4 *', '--title', '<b>Week</b> 3')
    expect([find('#collection').text, browser.title]).to all(eq('<b>Week</b> 3'))
  end

  it 'says how the game ended' do
    view(%([Termination "Time forfeit"]\n\n1. e4 e5 0-1))
    expect(find('#outcome').text).to eq("0–1\nWhite lost on time")
  end

  it 'starts a berserk clock at half of the time' do
    view(%([TimeControl "180+2"]\n\n1. e4 { [%clk 0:03:00] } e5 { [%clk 0:01:30] } *))
    expect([find('#white .clock').text, find('#black .clock').text]).to eq(%w[3:00 1:30])
  end

  it "draws a graph from an engine match's comments, from White's side" do
    view('1. e4 {book} e5 {-2.50/15 0.30s} 2. Nf3 {+3.00/13 0.28s} *')
    press(:right, :right)
    expect([find('#graph').displayed?, find('#eval').text]).to eq([true, '+2.50'])
  end

  it 'makes the moves of a variation large enough for a finger' do
    view('1. e4 (1. d4 d5 2. c4 e6) *', **Browser::PHONE)
    sides = browser.find_elements(css: '.line .move').flat_map { _1.size.to_a }
    expect(sides).to all(be >= 44).and have_attributes(size: 8)
  end

  it "names the opening, and gives each side's accuracy" do
    # White loses nothing. Black's last move loses 46 points of win%, and so scores under 12.
    view('1. e4 { [%eval 0.15] } c5 { [%eval 0.15] } 2. Nf3 { [%eval 0.15] } d6 { [%eval 10] } *')
    expect(find('#subtitle').text).to eq('B50 Sicilian Defense: Modern Variations')
    expect(find('#white .accuracy').text).to eq('100% accuracy')
    expect(find('#black .accuracy').text.to_i).to be_between(10, 30)
    expect(find('.review').text).to include('Blunders 0 1')
  end

  it 'gives no accuracy where a move has no evaluation' do
    view('1. e4 { [%eval 0.15] } c5 *')
    expect(texts('.accuracy, .review')).to eq(['', ''])
  end
end
