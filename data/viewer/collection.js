// All the games of the page: which of them is open, and how the browser's history follows that.

import { Address } from './address.js';
import { byId } from './dom.js';
import { GameList } from './list.js';
import { say } from './notice.js';
import { Viewer } from './viewer.js';

export class Collection {
  #games;
  #address = new Address(() => this.#recall());
  #list;
  #isListOpen = false;

  constructor(games, settings) {
    this.#games = games;
    this.viewer = new Viewer(settings, {
      onShow: () => this.#address.replace(this.viewer.game, this.viewer.current),
      nextGame: () => this.openNeighbour(true),
      hasNextGame: () => Boolean(this.#list?.neighbour(this.viewer.game, true)),
    });
    if (games.length > 1) this.#addList(settings);
    this.#recall();
  }

  // On a narrow screen the list covers the board, and is a place that Back returns to.
  get isListOpen() {
    return this.#isListOpen;
  }

  openList() {
    this.#address.push({ isListOpen: true });
    this.#showList(true);
  }

  closeList() {
    if (!this.#isListOpen) return;
    this.#showList(false);
    if (this.#address.read().isListOpen) history.back();
  }

  openNeighbour(isAfter) {
    const game = this.#list?.neighbour(this.viewer.game, isAfter);
    if (game) this.#open(game);
  }

  search() {
    if (!this.#list) return;
    if (this.#isNarrow) this.openList();
    byId('search').focus();
  }

  get #isNarrow() {
    return byId('open-games').offsetParent !== null;
  }

  #addList(settings) {
    document.body.classList.add('many');
    byId('games').hidden = byId('open-games').hidden = false;
    const toBoard = () => byId('sheet').focus({ preventScroll: true });
    this.#list = new GameList(this.#games, settings, {
      choose: (game) => { this.#open(game); toBoard(); },
      browse: (game) => this.#isListOpen || this.#open(game),
      leave: () => { this.closeList(); toBoard(); },
    });
    addEventListener('resize', () => this.#isNarrow || this.closeList());
  }

  #open(game) {
    const isAnother = game.index !== this.viewer.game.index;
    if (isAnother || this.#isListOpen) this.#address.push();
    this.#showList(false);
    if (isAnother) this.viewer.open(game);
    this.#list.mark(game);
  }

  #recall() {
    const place = this.#address.read();
    const game = this.#games[place.game - 1];
    const hasStep = this.viewer.open(game ?? this.#games[0], game ? Number(place.step) : 0);
    this.#list?.mark(this.viewer.game);
    this.#showList(place.isListOpen && this.#isNarrow);
    if (!place.game) say('The link names no game of this page, so this is the first.');
    else if (!game) say(`There is no game ${place.game}: this page has ${this.#games.length}. This is the first.`);
    else if (!hasStep) say(`The link is to a move that game ${place.game} does not have. This is its start.`);
  }

  #showList(isOpen) {
    if (isOpen === this.#isListOpen) return;
    this.#isListOpen = isOpen;
    byId('games').classList.toggle('open', isOpen);
    document.querySelector('main').inert = isOpen;
    if (isOpen) this.#list.focus();
    else byId('open-games').focus();
  }
}
