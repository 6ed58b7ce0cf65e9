# frozen_string_literal: true

RSpec.describe 'The viewer, as axe-core checks it', :browser do
  include_context 'with the viewer'

  let(:axe) do
    File.read(File.join(CommandLine::ROOT, '.ci/browser/node_modules/axe-core/axe.min.js'), encoding: 'UTF-8')
  end
  let(:games) do
    "#{Pictures::ANNOTATED}\n1. e4? { [%eval -1] } e5! { [%eval -1] } (1... c5?! 2. a3?? d5!) 0-1\n\n1. d4 *"
  end

  def faults
    browser.execute_script(axe)
    browser.execute_async_script(<<~JS)
      axe.run({ rules: { 'target-size': { enabled: true } } }).then(({ violations }) => arguments[0](
        violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(', ')}`)));
    JS
  end

  it 'has no fault in the pockets, as pictures or as buttons' do
    [[], ['--quiz']].each do |options|
      view('[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. @c4 *', *options, place: '#1.4', **Browser::PHONE)
      expect(faults).to be_empty
    end
  end

  %w[light dark].product([{}, Browser::PHONE]).each do |scheme, screen|
    context "in #{scheme}, on a #{screen.empty? ? 'desktop' : 'phone'}" do
      it 'has no fault in a game' do
        view(games, '--title', 'Lessons', scheme:, place: '#1.2', **screen)
        expect(faults).to be_empty
        press(']')
        find('summary').click
        expect(faults).to be_empty
      end

      it 'has none in the quiz, or in the search' do
        view(games, '--quiz', scheme:, **screen)
        find('#typed-move').send_keys('a3', :enter)
        expect(faults).to be_empty
        click_button('Show answer')
        press('/')
        expect(faults).to be_empty
      end
    end
  end

  it 'would notice a button without a name' do
    view(games)
    evaluate("['aria-label', 'title'].forEach((name) => document.querySelector('#flip').removeAttribute(name))")
    expect(faults).to eq(['button-name: #flip'])
  end
end
