// The address ends #GAME.STEP, so that a reload, a link or the Back button comes to the same move.

// Browsers ignore a page that changes its address too often, as a held key would make it. Safari allows 100 changes.
const MOST_CHANGES = 60;
const PERIOD = 10_000;
const PAUSE = 500;

const hashOf = (game, step) => `#${game.index + 1}.${step.index}`;

export class Address {
  #recentChanges = 0;
  #waiting = null;
  #timer;

  constructor(onChange) {
    addEventListener('popstate', () => {
      this.#waiting = null;
      onChange();
    });
  }

  // Games count from 1. An address of another form has neither number.
  read() {
    const [, game, step = '0'] = (location.hash || '#1').match(/^#(\d+)(?:\.(\d+))?$/) ?? [];
    return { game, step, isListOpen: Boolean(history.state?.isListOpen) };
  }

  replace(game, step) {
    if (!location.hash && !game.index && !step.index) return;
    this.#waiting = hashOf(game, step);
    clearTimeout(this.#timer);
    if (this.#recentChanges < MOST_CHANGES) this.#flush();
    else this.#timer = setTimeout(() => this.#flush(), PAUSE);
  }

  // Keeps the present place for the Back button.
  push(state = null) {
    this.#flush();
    this.#change(() => history.pushState(state, ''));
  }

  #flush() {
    if (this.#waiting && this.#waiting !== location.hash) {
      this.#change(() => history.replaceState(history.state, '', this.#waiting));
    }
    this.#waiting = null;
  }

  #change(change) {
    this.#recentChanges += 1;
    setTimeout(() => { this.#recentChanges -= 1; }, PERIOD);
    try {
      change();
    } catch {
      // A sandboxed frame has no address of its own.
    }
  }
}
