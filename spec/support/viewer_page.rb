# frozen_string_literal: true

require_relative 'pictures'

RSpec.shared_context 'with the viewer' do
  include Pictures

  let(:classics) { File.join(CommandLine::ROOT, 'data/samples/classics.pgn') }

  after { expect(console_messages).to be_empty }

  def view(pgn, *options, **screen) = visit(pgn2('view', *options, stdin: pgn).stdout, **screen)

  # By where each drawing lies on the screen, not by what the page says of it.
  def on_screen(css, files: 'abcdefgh', ranks: '87654321')
    browser.execute_script(<<~JS, css).to_h { |name, x, y| [files[x] + ranks[y], name] }
      const board = document.querySelector('#board').getBoundingClientRect();
      return [...document.querySelectorAll(arguments[0])].map((found) => {
        const box = found.getBoundingClientRect();
        const middle = [box.x + box.width / 2 - board.x, box.y + box.height / 2 - board.y];
        return [found.getAttribute('href')?.at(-1), ...middle.map((at) => Math.floor(8 * at / board.width))];
      });
    JS
  end

  def board(**view) = on_screen('#pieces use', **view)
  def bottom_side = find('#white').location.y > find('#black').location.y ? :white : :black
  def current_move = texts('.move[aria-current] span').first
  def click_move(text) = browser.find_element(xpath: "//button[span='#{text}']").click
  def click_button(text) = browser.find_element(xpath: "//button[.='#{text}']").click
  def title = find('#title').text
end
