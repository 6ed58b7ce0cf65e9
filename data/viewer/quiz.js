// The quiz: a student plays one side, the page answers for the other, and the moves to come are hidden.

import { BoardInput } from './board-input.js';
import { byId, isolated } from './dom.js';
import { findMoves } from './legal-moves.js';
import { judgementOf, labelOf } from './steps.js';

const REPLY_DELAY = 500;

const isFaulted = (step) => judgementOf(step) === 'bad' || step.glyphs.startsWith('?!');

export class Quiz {
  #actions;
  #input;
  #game;
  #current;
  #reached = new Set();
  #solved = new Map(); // For each step that was asked about, whether the first try was right.
  #pending = null;

  // The actions are `show(step)`, `redraw()` when more of the game is known, `playAs(student)`, `nextGame()` and
  // `hasNextGame()`.
  constructor(actions) {
    this.#actions = actions;
    this.#input = new BoardInput({ begin: () => this.#replyNow(), play: (path) => this.#try(path) });
    byId('quiz').hidden = false;
    document.body.classList.add('quiz');
    byId('answer').addEventListener('submit', (event) => {
      event.preventDefault();
      const text = byId('typed-move').value.trim();
      byId('typed-move').value = '';
      if (text) this.#try(text, ' Type a move like Nf3 or g1f3.');
    });
    byId('show-answer').addEventListener('click', () => this.#giveAnswer());
    byId('go-on').addEventListener('click', () => this.#goOn());
    byId('restart').addEventListener('click', () => this.#restart());
    byId('student').addEventListener('change', () => {
      actions.playAs(byId('student').value);
      this.#restart();
    });
  }

  // `student` is White, Black or Both.
  start(game, student) {
    this.#game = game;
    byId('student').value = student;
    this.#reached = new Set([game.steps[0]]);
    this.#solved.clear();
    this.#tell('');
  }

  isReached(step) {
    return this.#reached.has(step);
  }

  // Whether the step's move is still to be found, so that its arrows might give it away.
  isOpen(step) {
    return step.children.length > 0 && !step.children.some((child) => this.isReached(child));
  }

  reach(step) {
    for (; !this.isReached(step); step = step.parent) this.#reached.add(step);
    this.#actions.redraw();
  }

  // The viewer calls this for each step that it shows.
  arrive(step, flipped) {
    clearTimeout(this.#pending?.timer);
    if (step !== this.#current) this.#tell('');
    [this.#current, this.#pending] = [step, null];
    this.#input.reset(step, flipped);
    if (this.isOpen(step)) this.#planReply();
    this.#prompt();
  }

  // In a game that was played, variations are notes. In one without a result, each is a line to learn.
  get #isRepertoire() {
    return this.#game.result === '*';
  }

  // Nobody can play a pass, which has no SAN.
  #isAsked(step) {
    return [step.turn, 'Both'].includes(byId('student').value) && Boolean(step.children[0]?.san);
  }

  #try(text, advice = '') {
    this.#replyNow();
    const from = this.#current;
    if (!from.children.length) return;
    const moves = findMoves(from, text);
    const [move] = moves;
    if (!move) return this.#tell('wrong', isolated(text), ` is not a legal move here.${advice}`);
    if (moves.length > 1) return this.#tell('', `Which move: ${moves.map(({ san }) => san).join(' or ')}?`);

    const step = from.children.find((child) => child.san === move.san);
    const isRight = step === from.children[0] || Boolean(step && this.#isRepertoire && !isFaulted(step));
    this.#score(from, isRight);
    if (isRight) return this.#play(step, 'right', `Right: ${labelOf(step)}${step === from.children[0] ? '' : ', a side line'}`);

    const note = step ? `, though the notes ${isFaulted(step) ? 'warn of' : 'mention'} it` : '';
    return this.#tell('wrong', `${move.san} is not the game's move${note}. Try again.`);
  }

  #giveAnswer() {
    this.#replyNow();
    const [step] = this.#current.children;
    if (!step) return;
    this.#score(this.#current, false);
    this.#play(step, 'given', `The answer is ${labelOf(step)}`);
  }

  // A student who has stepped back may move for the opponent, which does not count.
  #score(step, isRight) {
    if (this.#isAsked(step) && !this.#solved.has(step)) this.#solved.set(step, isRight);
  }

  #play(step, kind, ...verdict) {
    this.reach(step);
    this.#actions.show(step);
    this.#tell(kind, ...verdict);
    this.#planReply();
  }

  #planReply() {
    const step = this.#current;
    if (this.#pending || !step.children.length || this.#isAsked(step)) return;
    const reply = (this.#isRepertoire && step.children.find((child) => !this.isReached(child))) || step.children[0];
    this.#pending = { reply, timer: setTimeout(() => this.#replyNow(), REPLY_DELAY) };
  }

  // The verdict on the student's move stays.
  #replyNow() {
    if (this.#pending) this.#play(this.#pending.reply, byId('verdict').className, ...byId('verdict').childNodes);
  }

  // The latest of the opponent's other moves that the student has not met yet, or else one that was left unanswered.
  #nextLine() {
    if (!this.#isRepertoire) return undefined;
    const { steps } = this.#game;
    const isNext = (step) => !this.isReached(step) && this.isReached(step.parent) && !this.#isAsked(step.parent);
    const isLeft = (step) => this.isReached(step) && this.isOpen(step) && this.#isAsked(step);
    return steps.findLast(isNext)?.parent.children.find(isNext) ?? steps.find(isLeft);
  }

  #goOn() {
    const step = this.#nextLine();
    if (step) this.#play(step, '');
    else this.#actions.nextGame();
  }

  #restart() {
    this.start(this.#game, byId('student').value);
    this.#actions.redraw();
    this.#actions.show(this.#game.steps[0]);
  }

  #tell(kind, ...verdict) {
    byId('verdict').className = kind;
    byId('verdict').replaceChildren(...verdict);
  }

  #prompt() {
    const isOver = !this.#current.children.length;
    const right = [...this.#solved.values()].filter(Boolean).length;
    const score = this.#solved.size ? `: ${right} of ${this.#solved.size} right at the first try` : '';
    const hasLine = isOver && this.#nextLine();
    byId('prompt').textContent = isOver ? `End of the line${score}.` : `${this.#current.turn} to play.`;
    byId('go-on').textContent = hasLine ? 'Next line' : 'Next game';
    byId('go-on').hidden = !isOver || !(hasLine || this.#actions.hasNextGame());
    byId('show-answer').hidden = !byId('go-on').hidden;
    byId('show-answer').setAttribute('aria-disabled', isOver);
  }
}
