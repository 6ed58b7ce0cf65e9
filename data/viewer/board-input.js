// Playing a move on the board: by dragging, by two taps, or with the arrow keys and Enter.

import { corner, squareAt, squareShape } from './board.js';
import { byId, shape } from './dom.js';
import { legalPaths } from './legal-moves.js';
import { piecesOf } from './steps.js';

const NUDGES = { ArrowLeft: [-100, 0], ArrowRight: [100, 0], ArrowUp: [0, -100], ArrowDown: [0, 100] };
const PIECE_NAMES = { k: 'king', q: 'queen', r: 'rook', b: 'bishop', n: 'knight', p: 'pawn' };

const sideOf = (piece) => (piece === piece.toUpperCase() ? 'White' : 'Black');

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

  #drag(event) {
    if (!this.#dragged) return;
    const { x, y } = this.#pointAt(event);
    if (this.#dragged.nextSibling) this.#dragged.parentNode.append(this.#dragged);
    this.#place({ x: x - 50, y: y - 50 });
  }

  #drop(square) {
    if (!this.#dragged) return;
    this.#place(corner(this.#dragged.dataset.square, this.#flipped));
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
    const isOwn = piece && sideOf(piece) === this.#step.turn && this.#step.children.length > 0;
    if (this.#from && (!isOwn || this.#pathsFrom(this.#from + square).length)) this.#moveTo(square);
    else this.#select(isOwn ? square : null);
  }

  #moveTo(square) {
    const path = this.#from + square;
    this.#select(null);
    if (this.#pathsFrom(path).length < 2) return this.#actions.play(path);

    const dialog = byId('promotion');
    dialog.returnValue = '';
    dialog.addEventListener('close', () => dialog.returnValue && this.#actions.play(path + dialog.returnValue), { once: true });
    return dialog.showModal();
  }

  #select(square) {
    this.#from = square;
    const targets = new Set(square ? this.#pathsFrom(square).map((path) => path.slice(2, 4)) : []);
    const dots = [...targets].map((target) => corner(target)).map(({ x, y }) => shape('circle', { cx: x + 50, cy: y + 50, r: 15 }));
    byId('selection').replaceChildren(...(square ? [squareShape(square)] : []), ...dots);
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
