// The list of games and its search box. The list is one stop for Tab, and the arrow keys move within it.

import { byId, element, isolated } from './dom.js';
import { occasionOf, resultText, titleOf } from './games.js';
import { findGames } from './search.js';

const LONGEST_LIST = 1000;

function gameButton(game) {
  const button = element('button', 'game', element('b', '', ...titleOf(game)),
    isolated(game.result === '*' ? '' : resultText(game.result), 'score'),
    element('small', '', `${game.index + 1}. `, ...occasionOf(game, false)));
  button.dataset.game = game.index;
  button.tabIndex = -1;
  return button;
}

export class GameList {
  #search = byId('search');
  #rows = byId('game-list');
  #games;
  #settings;
  #actions;
  #found;
  #current;

  // The actions are `choose(game)`, `browse(game)` while the arrow keys pass over one, and `leave()`.
  constructor(games, settings, actions) {
    this.#games = games;
    this.#settings = settings;
    this.#actions = actions;
    this.#search.value = settings.get('search') ?? '';
    this.#search.addEventListener('input', () => this.#draw());
    this.#rows.addEventListener('click', ({ target }) => {
      const row = target.closest('.game');
      if (row) actions.choose(games[row.dataset.game]);
    });
    byId('games').addEventListener('keydown', (event) => this.#press(event));
    this.#draw();
  }

  // The nearest game that the search finds, after this one or before it.
  neighbour({ index }, isAfter) {
    return isAfter ? this.#found.find((game) => game.index > index) : this.#found.findLast((game) => game.index < index);
  }

  mark(game = this.#current) {
    this.#current = game;
    const row = this.#rows.querySelector(`[data-game="${game?.index}"]`);
    this.#rows.querySelector('[aria-current]')?.removeAttribute('aria-current');
    this.#rows.querySelector('[tabindex="0"]')?.setAttribute('tabindex', -1);
    (row ?? this.#rows.firstChild)?.setAttribute('tabindex', 0);
    row?.setAttribute('aria-current', 'true');
    row?.scrollIntoView({ block: 'nearest' });
  }

  focus() {
    (this.#rows.querySelector('[tabindex="0"]') ?? this.#search).focus();
  }

  #draw() {
    const text = this.#search.value;
    this.#settings.set('search', text);
    this.#found = findGames(this.#games, text);
    const cut = this.#found.length > LONGEST_LIST ? `: search to see past the first ${LONGEST_LIST}` : '';
    byId('count').textContent = `${text.trim() ? `${this.#found.length} of ` : ''}${this.#games.length} games${cut}`;
    this.#rows.replaceChildren(...this.#found.slice(0, LONGEST_LIST).map(gameButton));
    this.mark();
  }

  #press(event) {
    const isTyping = event.target === this.#search;
    const action = {
      ArrowDown: () => this.#browse(isTyping ? this.#rows.firstChild : event.target.nextElementSibling),
      ArrowUp: () => isTyping || this.#browse(event.target.previousElementSibling ?? this.#search),
      Enter: isTyping && (() => this.#found.length && this.#actions.choose(this.#found[0])),
      Escape: () => this.#cancel(),
    }[event.key];
    if (!action || event.isComposing) return;
    event.preventDefault();
    action();
  }

  #browse(target) {
    target?.focus();
    if (target?.dataset.game) this.#actions.browse(this.#games[target.dataset.game]);
  }

  #cancel() {
    this.#search.value = '';
    this.#draw();
    this.#actions.leave();
  }
}
