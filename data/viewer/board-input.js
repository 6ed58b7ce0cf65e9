// Playing a move on the board: by dragging, by two taps, or with the arrow keys and Enter.
// It starts from a square, or from a pocket: N@ stands for the knights in that of the side to move.

import { corner, squareAt, squareShape } from './board.js';
import { byId, shape } from './dom.js';
import { legalPaths } from './legal-moves.js';
import { countInPocket, pocketSlots } from './pockets.js';
import { PIECE_NAMES, piecesOf, sideOf } from './steps.js';

const NUDGES = { ArrowLeft: [-100, 0], ArrowRight: [100, 0], ArrowUp: [0, -100], ArrowDown: [0, 100] };

const originOf = (piece) => `${piece.toUpperCase()}@`;

export class BoardInput {
  #board = byId('board');
  #actions;
  #step;
  #flipped;
  #from;
  #dragged;
  #cursor = 'e4';

  // The actions are `begin()`, as the student touches the board, and `play(path)`.
  constructor(actions) {
    this.#actions = actions;
    const board = this.#board;
    board.tabIndex = 0;
    board.setAttribute('role', 'application');
    board.setAttribute('aria-describedby', 'board-help');
    // With the focus, the board would take the arrow keys from someone who uses the mouse.
    board.addEventListener('mousedown', (event) => event.preventDefault());
    board.addEventListener('pointerdown', (event) => event.button === 0 && this.#grab(event));
    board.addEventListener('pointermove', (event) => this.#drag(event));
    board.addEventListener('pointerup', (event) => this.#drop(squareAt(this.#pointAt(event), this.#flipped)));
    board.addEventListener('pointercancel', () => this.#drop());
    board.addEventListener('keydown', (event) => this.#press(event));
    for (const slot of pocketSlots()) {
      slot.addEventListener('pointerdown', (event) => event.button === 0 && this.#grabFromPocket(slot.dataset.piece, event));
      // A click without a pointer comes from a key, and the square is then chosen by keys too.
      slot.addEventListener('click', ({ detail: clicks }) => !clicks && this.#pickFromPocket(slot.dataset.piece) && board.focus());
    }
    this.#moveCursor(this.#cursor);
  }

  reset(step, flipped) {
    [this.#step, this.#flipped, this.#dragged] = [step, flipped, null];
    this.#select(null);
  }

  #pointAt({ clientX, clientY }) {
    const box = this.#board.getBoundingClientRect();
    return { x: (800 * (clientX - box.left)) / box.width, y: (800 * (clientY - box.top)) / box.height };
  }

  #grab(event) {
    this.#drop();
    const square = squareAt(this.#pointAt(event), this.#flipped);
    if (square) this.#pick(square);
    if (!square || this.#from !== square) return;
    this.#dragged = this.#board.querySelector(`[data-square="${square}"]`);
    if (event.isTrusted) this.#board.setPointerCapture(event.pointerId);
  }

  #grabFromPocket(piece, event) {
    this.#drop();
    if (!this.#pickFromPocket(piece)) return;
    this.#dragged = byId('pieces').appendChild(shape('use', { href: `#piece-${piece}` }));
    this.#drag(event);
    if (event.isTrusted) this.#board.setPointerCapture(event.pointerId);
  }

  #drag(event) {
    if (!this.#dragged) return;
    const { x, y } = this.#pointAt(event);
    if (this.#dragged.nextSibling) this.#dragged.parentNode.append(this.#dragged);
    this.#place({ x: x - 50, y: y - 50 });
  }

  #drop(square) {
    if (!this.#dragged) return;
    const home = this.#dragged.dataset.square;
    if (home) this.#place(corner(home, this.#flipped));
    else this.#dragged.remove();
    this.#dragged = null;
    if (square && square !== this.#from) this.#moveTo(square);
  }

  #place({ x, y }) {
    this.#dragged.setAttribute('x', x);
    this.#dragged.setAttribute('y', y);
  }

  #pathsFrom(squares) {
    return legalPaths(this.#step).filter((path) => path.startsWith(squares));
  }

  // A king may go to its own rook, so the list of moves is asked first.
  #pick(square) {
    this.#actions.begin();
    const piece = piecesOf(this.#step).get(square);
    const isOwn = piece && this.#mayMove(piece);
    if (this.#from && (!isOwn || this.#pathsFrom(this.#from + square).length)) this.#moveTo(square);
    else this.#select(isOwn ? square : null);
  }

  // Tells whether the piece is now in hand.
  #pickFromPocket(piece) {
    this.#actions.begin();
    const isOwn = this.#mayMove(piece) && countInPocket(this.#step, piece) > 0;
    this.#select(isOwn ? originOf(piece) : null);
    return isOwn;
  }

  #mayMove(piece) {
    return sideOf(piece) === this.#step.turn && this.#step.children.length > 0;
  }

  #moveTo(square) {
    const path = this.#from + square;
    this.#select(null);
    if (this.#pathsFrom(path).length < 2) return this.#actions.play(path);

    const dialog = byId('promotion');
    for (const button of dialog.querySelectorAll('button')) button.hidden = !this.#pathsFrom(path + button.value).length;
    dialog.returnValue = '';
    dialog.addEventListener('close', () => dialog.returnValue && this.#actions.play(path + dialog.returnValue), { once: true });
    return dialog.showModal();
  }

  #select(origin) {
    this.#from = origin;
    for (const slot of pocketSlots()) {
      slot.setAttribute('aria-pressed', originOf(slot.dataset.piece) === origin && this.#mayMove(slot.dataset.piece));
    }
    const targets = new Set(origin ? this.#pathsFrom(origin).map((path) => path.slice(2, 4)) : []);
    const dots = [...targets].map((target) => corner(target)).map(({ x, y }) => shape('circle', { cx: x + 50, cy: y + 50, r: 15 }));
    byId('selection').replaceChildren(...(origin && !origin.endsWith('@') ? [squareShape(origin)] : []), ...dots);
  }

  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (NUDGES[event.key]) this.#nudge(...NUDGES[event.key]);
    else if (event.key === 'Enter' || event.key === ' ') this.#pick(this.#cursor);
    else if (event.key === 'Escape' && this.#from) this.#select(null);
    else return;
    event.preventDefault();
  }

  #nudge(right, down) {
    const { x, y } = corner(this.#cursor, this.#flipped);
    this.#moveCursor(squareAt({ x: x + right, y: y + down }, this.#flipped) ?? this.#cursor);
    const piece = piecesOf(this.#step).get(this.#cursor);
    byId('spoken').textContent = `${this.#cursor}, ${piece ? `${sideOf(piece)} ${PIECE_NAMES[piece.toLowerCase()]}` : 'empty'}`;
  }

  #moveCursor(square) {
    this.#cursor = square;
    byId('cursor').replaceChildren(squareShape(square));
  }
}
