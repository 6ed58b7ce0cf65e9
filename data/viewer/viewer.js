// One game on show, and the step that it is at.

import { drawBoard } from './board.js';
import { byId } from './dom.js';
import { occasionOf, titleOf, withMoves } from './games.js';
import { drawGraph, markGraph } from './graph.js';
import { handoutOf, startHandout } from './handout.js';
import { say } from './notice.js';
import { drawChecks, drawClocks, drawPlayers } from './players.js';
import { drawPockets, startPockets } from './pockets.js';
import { Quiz } from './quiz.js';
import { drawMoves, markMove } from './sheet.js';
import { labelOf } from './steps.js';
import { outcomeOf, tagRows } from './summary.js';

export class Viewer {
  game;
  current;
  #pageSide = document.body.dataset.side;
  #settings;
  #onShow;
  #quiz;
  #renewHandout = startHandout(() => this.#handout());

  // `onShow()` follows each step. A quiz needs `nextGame()` and `hasNextGame()`.
  constructor(settings, { onShow, nextGame, hasNextGame }) {
    this.#settings = settings;
    this.#onShow = onShow;
    const isQuiz = document.querySelector('main').dataset.mode === 'quiz';
    startPockets(isQuiz);
    if (isQuiz) {
      this.#quiz = new Quiz({
        show: (step) => this.show(step),
        redraw: () => this.#drawSheet(),
        playAs: (student) => this.#playAs(student),
        nextGame,
        hasNextGame,
      });
    }
  }

  // Tells whether the game has such a step. If not, it opens at its start.
  open(game, stepIndex = 0) {
    if (game.index !== this.game?.index) this.#load(game);
    const step = this.game.steps[stepIndex];
    if (step) this.#quiz?.reach(step);
    this.show(step ?? this.game.steps[0]);
    return Boolean(step);
  }

  show(step, scroll = true) {
    if (!step) return;
    this.current = step;
    document.body.dataset.side = this.#isFlipped ? 'black' : 'white';
    drawBoard(byId('board'), step, this.#lookOf(step));
    drawPockets(step);
    drawChecks(step);
    drawClocks(step);
    markMove(step, scroll);
    markGraph(this.game.mainLine, step);
    byId('fen').textContent = step.fen;
    byId('spoken').textContent = step.parent ? `${labelOf(step)} ${step.text ?? ''}` : '';
    for (const id of ['first', 'back']) byId(id).setAttribute('aria-disabled', !step.parent);
    for (const id of ['forward', 'last']) byId(id).setAttribute('aria-disabled', !this.movesFrom(step).length);
    say('');
    this.#quiz?.arrive(step, this.#isFlipped);
    this.#renewHandout();
    this.#onShow();
  }

  // Without those that a quiz still hides.
  movesFrom(step) {
    return step.children.filter((child) => this.#isKnown(child));
  }

  flip() {
    this.#turnTo(!this.#isFlipped);
    this.show(this.current, false);
  }

  #playAs(student) {
    this.#settings.set(this.#setting('student'), student);
    if (student !== 'Both') this.#turnTo(student === 'Black');
  }

  #turnTo(isFlipped) {
    this.#settings.set(this.#setting('flipped'), isFlipped === this.#startsFlipped ? 'no' : 'yes');
  }

  // A game that chose its own side has its own settings. All the others share theirs.
  #setting(name) {
    return this.game.side ? `${name} ${this.game.index}` : name;
  }

  get #startsFlipped() {
    return (this.game.side ?? this.#pageSide) === 'black';
  }

  get #isFlipped() {
    return this.#startsFlipped !== (this.#settings.get(this.#setting('flipped')) === 'yes');
  }

  get #isWhole() {
    return this.#isKnown(this.game.mainLine.at(-1));
  }

  get #knownSteps() {
    return this.game.steps.filter((step) => this.#isKnown(step));
  }

  #isKnown(step) {
    return this.#quiz?.isReached(step) ?? true;
  }

  #lookOf(step) {
    return { flipped: this.#isFlipped, withMarks: !this.#quiz?.isOpen(step) };
  }

  #load(game) {
    this.game = withMoves(game);
    this.#quiz?.start(this.game, this.#settings.get(this.#setting('student')) ?? (this.#startsFlipped ? 'Black' : 'White'));
    // A title that the author chose stays.
    if (!byId('collection').textContent) document.title = game.title;
    byId('title').replaceChildren(...titleOf(game));
    byId('tags').replaceChildren(tagRows(game.tags));
    this.#drawSheet();
  }

  // The opening's name, the graph and the result would all give moves away.
  #drawSheet() {
    const { game } = this;
    byId('subtitle').replaceChildren(...occasionOf(game, this.#isWhole));
    drawPlayers(game.tags, this.#isWhole ? game.review : undefined);
    drawMoves(this.#knownSteps);
    drawGraph(this.#quiz ? [] : game.mainLine);
    byId('outcome').replaceChildren(...(this.#isWhole ? outcomeOf(game) : []));
    byId('tag-section').hidden = !this.#isWhole;
  }

  #handout() {
    return handoutOf(this.game, this.#knownSteps, { lookOf: (step) => this.#lookOf(step), isWhole: this.#isWhole });
  }
}
