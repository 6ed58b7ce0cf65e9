# frozen_string_literal: true

RSpec.describe 'A page of several games', :browser do
  include_context 'with the viewer'

  def games_of(*players) = players.map { %([White "#{_1}"]\n[Black "Other"]\n\n1. e4 e5 2. Nf3 *\n\n) }.join
  def white = find('#white .name').text
  def focused = browser.switch_to.active_element

  let(:games) { games_of('Tal, M', 'Euwe, M', 'Cyborowski, Łukasz', 'Tal, S', 'Réti, R') }

  describe 'the Back button', :firefox do
    it 'returns to the earlier game at its move, and Forward to the later' do
      view(games)
      press(:right, :right)
      find('.game:nth-child(3)').click
      press(:right)
      browser.navigate.back
      eventually { white == 'Tal, M' }
      expect(current_move).to eq('e5')
      browser.navigate.forward
      eventually { white == 'Cyborowski, Łukasz' }
      expect(current_move).to eq('e4')
    end

    it 'returns to the list on a phone, and then closes it' do
      view(games, **Browser::PHONE)
      find('#open-games').click
      find('.game:nth-child(2)').click
      expect([find('#games').displayed?, white]).to eq([false, 'Euwe, M'])
      browser.navigate.back
      eventually { find('#games').displayed? }
      browser.navigate.back
      eventually { !find('#games').displayed? }
      expect(white).to eq('Tal, M')
    end
  end

  it 'takes a bracket that is typed with Option or AltGr, but not with Ctrl or Command' do
    view(games)
    seen = [%w[ctrlKey], %w[metaKey], %w[altKey], %w[altKey ctrlKey]].map do |held|
      key = held.to_h { [_1, true] }.merge(key: ']', bubbles: true)
      browser.execute_script("document.body.dispatchEvent(new KeyboardEvent('keydown', arguments[0]))", key)
      white
    end
    expect(seen).to eq(['Tal, M', 'Tal, M', 'Euwe, M', 'Cyborowski, Łukasz'])
  end

  it 'keeps its place after more steps than a browser lets a page record' do
    view(games)
    press(*(%i[right left] * 110), :right, ']')
    browser.navigate.back
    eventually { white == 'Tal, M' }
    expect(current_move).to eq('e4')
  end

  { '#9.1' => 'There is no game 9: this page has 5', '#0' => 'no game 0', '#2.9' => 'game 2 does not have',
    '#tal' => 'names no game' }.each do |place, message|
    it "says that #{place} leads nowhere" do
      view(games, place:)
      expect(find('#notice').text).to include(message)
    end
  end

  describe 'the search', :firefox do
    before { view(games) }

    it 'opens the first match with Enter, and hands the keys to the board' do
      press('/', 'lukasz', :enter, :right)
      expect([white, current_move]).to eq(['Cyborowski, Łukasz', 'e4'])
    end

    it 'goes through the matches with the arrow keys' do
      press(']', '/', 'tal')
      opened = %i[down down down up].map { |key| press(key).then { white } }
      expect(opened).to eq(['Tal, M', 'Tal, S', 'Tal, S', 'Tal, M'])
      press(:up)
      expect(focused).to eq(find('#search'))
    end

    it 'is followed by the brackets, and cleared by Esc' do
      press('/', 'tal', :enter)
      expect(%w(] ] [).map { |key| press(key).then { white } }).to eq(['Tal, S', 'Tal, S', 'Tal, M'])
      press('/', :escape, ']')
      expect([find('#search').property('value'), texts('.game').size, white]).to eq(['', 5, 'Euwe, M'])
    end

    it 'makes its list one stop for Tab' do
      press('/', :tab, :tab)
      expect(focused).to eq(find('#theme'))
    end

    it 'stays after a reload, as the flip and the theme do' do
      find('#theme').click
      theme = evaluate('getComputedStyle(document.body).backgroundColor')
      press('f', '/', 'tal')
      browser.navigate.refresh
      expect([texts('.game').size, bottom_side, evaluate('getComputedStyle(document.body).backgroundColor')])
        .to eq([2, :black, theme])
    end
  end

  describe 'matching names' do
    def found(queries)
      browser.execute_script(<<~JS, queries)
        return arguments[0].map((text) => {
          Object.assign(document.querySelector('#search'), { value: text }).dispatchEvent(new Event('input'));
          return [...document.querySelectorAll('.game b')].map((row) => row.firstChild.textContent);
        });
      JS
    end

    def expect_as_the_command(names, queries)
      pgn = names.map { %([White "#{_1}"]\n\n*\n\n) }.join
      view(pgn)
      expected = queries.map { |player| PGN.parse(pgn, player:).map { _1.tags['White'] } }
      expect(queries.zip(found(queries)).to_h).to eq(queries.zip(expected).to_h)
    end

    it 'finds whom --player finds' do
      names = ['So, Wesley', 'Wilson, Sonia', 'Rapport, R', 'Rapport, Jovana', "O'Kelly de Galway, A", 'Weiß, Max',
               'Vachier-Lagrave,M.', 'Đurić, Stefan', 'Карпов, Анатолий', 'Μαστροβασίλης', 'DrNykterstein_2', 'Li, Li']
      queries = ['so', 'So, W', 'wesley so', 'Rapport, R', 'r rapport', 'okelly', 'O´Kelly', 'weiss', 'duric',
                 'm vachier lagrave', 'КАРПОВ а', 'ΜΑΣΤΡΟΒΑΣΙΛΗΣ', 'stein_2', 'li li', 'li li li', 'port jov', 'nobody']
      expect_as_the_command(names, queries + names + names.map { _1.split.reverse.join(' ') })
    end

    it 'folds each letter as the core does' do
      letters = [*0xC0..0x2BC, *0x386..0x45F, 0x1E9E, *0x2010..0x2019, 0xFB01].map { _1.chr(Encoding::UTF_8) }
      queries = [*'a'..'z', 'ss', 'ae', 'oe', 'th', "'", '-', 'σ', 'и', *letters.each_slice(9).map(&:first)]
      expect_as_the_command(letters.map { "1#{_1}2" }, queries.map { "1#{_1}2" })
    end
  end

  describe 'a Lichess study' do
    let(:name) { 'A complete repertoire against the open games for club players' }
    let(:study) do
      <<~PGN
        [Event "#{name}: Italian: Two Knights"]
        [StudyName "#{name}"]
        [ChapterName "Italian: Two Knights"]
        [Orientation "black"]

        1. e4 e5 *

        [Event "#{name}: What White should do about the Scotch Gambit instead"]
        [Site "https://lichess.org/study/abcdefgh/ijklmnop"]
        [Orientation "white"]

        1. e4 e5 *
      PGN
    end

    it 'lists the chapters by their whole names' do
      view(study)
      expect(texts('.game b')).to eq(['Italian: Two Knights', 'What White should do about the Scotch Gambit instead'])
      is_cut = '(name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight'
      expect(evaluate("[...document.querySelectorAll('.game b')].map(#{is_cut})")).to eq([false, false])
      expect(find('#subtitle').text).to start_with("#{name} · C20")
    end

    it 'shows each from its own side, whichever way another was turned' do
      view(study)
      expect([bottom_side, *%w(f ] [).map { |key| press(key).then { bottom_side } }]).to eq(%i[black white white white])
    end

    it 'gives way to --flip' do
      view(study, '--flip', place: '#2')
      expect(bottom_side).to eq(:black)
    end
  end
end
