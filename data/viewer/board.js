// Draws a step on a board. Squares are 100 units wide.

import { shape } from './dom.js';
import { piecesOf } from './steps.js';

const FILES = 'abcdefgh';

export function corner(square, flipped) {
  const [x, y] = [FILES.indexOf(square[0]) * 100, (8 - square[1]) * 100];
  return flipped ? { x: 700 - x, y: 700 - y } : { x, y };
}

// Undefined for a point that is off the board.
export function squareAt({ x, y }, flipped) {
  const [column, row] = [x, y].map((at) => Math.floor(at / 100)).map((at) => (flipped ? 7 - at : at));
  return FILES[column] && row >= 0 && row < 8 ? FILES[column] + (8 - row) : undefined;
}

export const squareShape = (square, attributes) =>
  shape('rect', { ...corner(square), width: 100, height: 100, ...attributes });

// The style sheet turns the marks round with the board, but pieces must stay upright.
export function drawBoard(board, step, { flipped, withMarks = true }) {
  const pieces = [...piecesOf(step)];
  const marks = (paths) => (withMarks && paths ? paths : []).map((path) => shape('path', path));
  const layers = {
    'last-move': (step.squares.match(/../g) ?? []).map((square) => squareShape(square)),
    highlights: marks(step.highlights),
    check: step.check ? [shape('use', { href: '#glow', ...corner(step.check) })] : [],
    pieces: pieces.map(([square, piece]) =>
      shape('use', { href: `#piece-${piece}`, 'data-piece': piece, 'data-square': square, ...corner(square, flipped) })),
    arrows: marks(step.arrows),
  };
  for (const [name, shapes] of Object.entries(layers)) {
    board.querySelector(`[data-layer="${name}"]`).replaceChildren(...shapes);
  }

  const army = (pattern) => pieces.filter(([, piece]) => pattern.test(piece))
    .map(([square, piece]) => piece.toUpperCase().replace('P', '') + square).join(' ');
  board.setAttribute('aria-label', `White: ${army(/[A-Z]/)}. Black: ${army(/[a-z]/)}. ${step.turn} to move.`);
}

// Another board, which borrows the drawings of the pieces from this one.
export function copyOfBoard(board) {
  const copy = shape('svg', { viewBox: '0 0 800 800', role: 'img' });
  copy.append(...[...board.querySelectorAll(':scope > :not(defs, #selection, #cursor)')].map((part) => part.cloneNode(true)));
  for (const part of copy.querySelectorAll('[id]')) part.removeAttribute('id');
  return copy;
}
