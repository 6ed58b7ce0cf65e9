// The pockets of Crazyhouse. Each kind of piece keeps its slot, so that nothing moves from under a finger.

import { byId, element, shape } from './dom.js';
import { PIECE_NAMES, sideOf } from './steps.js';

const SLOTS = { White: [...'PNBRQ'], Black: [...'pnbrq'] };

export const countInPocket = (step, piece) => step.pockets?.[sideOf(piece).toLowerCase()][piece.toUpperCase()] ?? 0;

export const pocketSlots = () => [...document.querySelectorAll('.table .slot')];

function makeSlot(piece, tag) {
  const drawing = shape('svg', { viewBox: '0 0 100 100', 'aria-hidden': true });
  drawing.append(shape('use', { href: `#piece-${piece}` }));
  const slot = element(tag, 'slot', drawing, element('b'));
  slot.dataset.piece = piece;
  if (tag !== 'button') slot.setAttribute('role', 'img');
  return slot;
}

function fill(slot, step) {
  const { piece } = slot.dataset;
  const count = countInPocket(step, piece);
  slot.lastChild.textContent = count || '';
  slot.classList.toggle('empty', !count);
  slot.disabled = !count;
  slot.setAttribute('aria-label', `${count} ${sideOf(piece)} ${PIECE_NAMES[piece.toLowerCase()]}${count === 1 ? '' : 's'}`);
  return slot;
}

// In a quiz, the slots are buttons.
export function startPockets(isQuiz) {
  for (const [side, pieces] of Object.entries(SLOTS)) {
    byId(`${side.toLowerCase()}-pocket`).append(...pieces.map((piece) => makeSlot(piece, isQuiz ? 'button' : 'span')));
  }
}

export function drawPockets(step) {
  document.body.classList.toggle('pockets', Boolean(step.pockets));
  for (const slot of pocketSlots()) fill(slot, step);
}

export const printedPocket = (step, side) =>
  element('div', 'pocket', ...SLOTS[side].filter((piece) => countInPocket(step, piece)).map((piece) => fill(makeSlot(piece, 'span'), step)));
