# frozen_string_literal: true

RSpec.describe 'The quiz', :browser do
  include_context 'with the viewer'

  let(:game) { "{ Begin. [%cal Ge2e4] } 1. e4 { Secret. [%eval 0.3] } (1. d4) 1... e5 2. Nf3 Nc6 3. Bb5 1-0\n\n" }

  def quiz(pgn, *options, **screen) = view(pgn, '--quiz', *options, **screen)
  def from_fen(fen, moves, tags = '') = %([FEN "#{fen}"]\n#{tags}\n#{moves} *\n\n)
  def verdict = find('#verdict').text
  def moves = texts('.move span')
  def type(move) = find('#typed-move').send_keys(move, :enter)
  def after_reply(move) = eventually { current_move == move }

  # From the middle of the board, as the screen has it.
  def point_at(action, square)
    turn = bottom_side == :white ? 1 : -1
    step = find('#board').size.width / 8.0 * turn
    action.move_to(find('#board'), ((square.ord - 100.5) * step).round, ((4.5 - square[1].to_i) * step).round,
                   duration: 0)
  end

  def tap_on(*squares) = squares.each { point_at(browser.action, _1).click.perform }
  def drag(from, to) = point_at(point_at(browser.action, from).pointer_down(:left), to).pointer_up(:left).perform

  it 'hides the moves to come, and all that would give them away' do
    quiz(game)
    press(:right, :end, :down)
    expect([moves, texts('#arrows path'), find('#graph').displayed?]).to eq([[], [], false])
    expect(find('body').text).to include('Begin.', 'White to play')
    expect(find('body').text).not_to match(/e4|Secret|Ruy Lopez|1–0/)
  end

  it 'takes moves by drag, by taps and by typing, and replies to each', :firefox do
    quiz(game)
    drag('e2', 'e4')
    expect(verdict).to eq('Right: 1. e4')
    after_reply('e5')
    tap_on('b1', 'g1', 'f3')
    after_reply('Nc6')
    type('bb5')
    expect(moves).to eq(%w[e4 e5 Nf3 Nc6 Bb5])
    expect(find('#prompt').text).to eq('End of the line: 3 of 3 right at the first try.')
    expect(board).to eq(placement('r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R'))
  end

  it 'takes a move by the arrow keys and Enter', :firefox do
    quiz(game)
    press(:tab, :tab, :down, :down, :enter, :up, :up, :space)
    expect(verdict).to eq('Right: 1. e4')
  end

  it 'takes a drag by touch' do
    quiz(game, **Browser::PHONE)
    box = find('#board').rect
    [['touchStart', 6.5], ['touchMove', 5.5], ['touchMove', 4.5], ['touchEnd']].each do |type, row|
      points = row ? [{ x: box.x + (box.width * 4.5 / 8), y: box.y + (box.height * row / 8) }] : []
      browser.execute_cdp('Input.dispatchTouchEvent', type:, touchPoints: points)
    end
    expect(verdict).to eq('Right: 1. e4')
  end

  it 'puts a wrong move back, and says what is wrong with it', :firefox do
    quiz(game)
    said = [%w[g1 f3], %w[d2 d4], %w[e2 e5]].map { |squares| drag(*squares).then { verdict } }
    expect(said).to match(["Nf3 is not the game's move. Try again.",
                           /d4 is not the game's move, though the notes mention/, /e2e5 is not a legal move/])
    expect([moves, board]).to eq([[], placement('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR')])
  end

  it 'says how to type a move that it cannot find' do
    quiz(game)
    type('<b>King')
    expect(verdict).to eq('<b>King is not a legal move here. Type a move like Nf3 or g1f3.')
  end

  it 'gives the answer when asked, and counts neither that nor a second try', :firefox do
    quiz(game)
    click_button('Show answer')
    expect(verdict).to eq('The answer is 1. e4')
    %w[Nc3 g1f3 Bb5].each { type(_1) }
    expect(find('#prompt').text).to include('1 of 3 right')
    click_button('Start again')
    expect(moves).to be_empty
  end

  it 'lets the student look back, and come back after a reload' do
    quiz(game)
    drag('e2', 'e4')
    after_reply('e5')
    press(:home, :end, :right)
    browser.navigate.refresh
    expect([current_move, moves]).to eq(['e5', %w[e4 e5]])
  end

  it "does not score the opponent's moves for a student who has stepped back" do
    quiz('1. e4 e5 2. Nf3 1-0')
    type('e4')
    after_reply('e5')
    find('#back').click
    click_button('Show answer')
    type('Nf3')
    expect(find('#prompt').text).to include('2 of 2 right')
  end

  it 'comes back to a line of a repertoire that was left unanswered' do
    quiz('1. e4 e5 (1... c5 2. c3) 2. Nf3 *')
    type('e4')
    after_reply('e5')
    find('#first').click
    %w[e4 c3].each { type(_1) }
    click_button('Next line')
    expect([current_move, find('#prompt').text]).to eq(['e5', 'White to play.'])
  end

  it 'lets the student play both sides' do
    quiz(game)
    find('#student').send_keys('Both')
    %w[e4 e5].each { type(_1) }
    expect(verdict).to eq('Right: 1… e5')
  end

  it "turns the board to the student's side, and keeps that side after a reload and in the next game" do
    quiz("#{game}1. d4 d5 1-0")
    find('#student').send_keys('Black')
    after_reply('e4')
    browser.navigate.refresh
    type('e5')
    expect([verdict, bottom_side]).to eq(['Right: 1… e5', :black])
    find('.game:nth-child(2)').click
    after_reply('d4')
  end

  it 'sets each puzzle for the side to move, and goes on to the next' do
    quiz(from_fen('r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1', '1... Ra1#') +
         from_fen('6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1', 'Ra8#'))
    expect(bottom_side).to eq(:black)
    drag('a8', 'a1')
    click_button('Next game')
    expect([bottom_side, moves]).to eq([:white, []])
  end

  it 'asks which piece a pawn becomes' do
    quiz(from_fen('8/4P1k1/8/8/8/8/8/4K3 w - - 0 1', '1. e8=N+'))
    said = %w[Queen Knight].map do |piece|
      earlier = verdict
      drag('e7', 'e8')
      click_button(piece)
      eventually { verdict != earlier }
      verdict
    end
    expect(said).to eq(["e8=Q is not the game's move. Try again.", 'Right: 1. e8=N+'])
  end

  { %w[e1 g1] => ['4k3/8/8/8/8/8/8/4K2R w K - 0 1', ''], %w[e1 h1] => ['4k3/8/8/8/8/8/8/4K2R w K - 0 1', ''],
    %w[f1 h1] => ['4k3/8/8/8/8/8/8/5K1R w H - 0 1', %([Variant "Chess960"]\n)] }.each do |squares, (fen, tags)|
    it "castles by #{squares.join}" do
      quiz(from_fen(fen, '1. O-O', tags))
      tap_on(*squares)
      expect(verdict).to eq('Right: 1. O-O')
    end
  end

  it 'tells bxc3 from Bxc3' do
    quiz(from_fen('4k3/8/8/8/8/2p5/1P6/4B1K1 w - - 0 1', '1. Bxc3'))
    expect(%w[bxc3 Bc3].map { |move| type(move).then { verdict } }).to match([/\Abxc3 is not/, 'Right: 1. Bxc3'])
  end

  it 'takes a move that says more than it must' do
    quiz('1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 1-0')
    expect(%w[e2-e4 Ng1-f3 bf1b5 Bba4].map { |move| type(move).then { verdict } }).to all(start_with('Right'))
  end

  it 'asks which move is meant, and does not count that as a try' do
    quiz(from_fen('8/4P1k1/8/8/8/5N2/8/1N2K3 w - - 0 1', '1. Nbd2'))
    expect(%w[Nd2 e8].map { |move| type(move).then { verdict } })
      .to match([/\AWhich move: N[bf]d2 or N[bf]d2\?\z/, /\AWhich move: .*e8=Q/])
    type('Nbd2')
    expect(find('#prompt').text).to include('1 of 1 right')
  end

  it 'plays a pass for the student' do
    quiz('1. e4 e5 2. -- d5 3. exd5 *')
    type('e4')
    after_reply('d5')
    expect(moves).to eq(%w[e4 e5 -- d5])
  end

  context 'with a repertoire' do
    before { quiz(%([Orientation "black"]\n\n1. e4 (1. d4 Nf6) (1. c4 e5) 1... c5 (1... e6) (1... f6?) *)) }

    it "takes any of the student's lines that is not marked as bad" do
      after_reply('e4')
      expect(%w[f6 e6].map { |move| type(move).then { verdict } }).to match([/the notes warn of it/, /\ARight: 1… e6/])
    end

    it "goes through each of the opponent's lines" do
      type('c5')
      { '1. d4' => 'Nf6', '1. c4' => 'e5' }.each do |opening, answer|
        click_button('Next line')
        expect(current_move).to eq(opening)
        type(answer)
      end
      expect([find('#prompt').text, find('#go-on').displayed?]).to match([include('3 of 3'), false])
    end
  end
end
