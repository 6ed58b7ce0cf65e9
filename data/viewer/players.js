// The two lines beside the board: name, rating, accuracy, remaining checks and clock.

import { byId, isolated, isolatedList } from './dom.js';

const SIDES = ['White', 'Black'];

const part = (side, name) => byId(side.toLowerCase()).querySelector(`.${name}`);

function clockText(seconds) {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  const [hours, minutes, whole] = [tenths / 36000, (tenths / 600) % 60, (tenths / 10) % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, '0');
  const fraction = seconds < 60 && tenths % 10 ? `.${tenths % 10}` : '';
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole)}${fraction}`;
}

export function drawPlayers(tags, review) {
  for (const side of SIDES) {
    const accuracy = review?.[side].accuracy;
    part(side, 'name').replaceChildren(isolated(tags.get(side) ?? side));
    part(side, 'rating').replaceChildren(...isolatedList([tags.get(`${side}Title`), tags.get(`${side}Elo`)].filter(Boolean), ' '));
    part(side, 'accuracy').textContent = accuracy == null ? '' : `${Math.round(accuracy)}% accuracy`;
  }
}

// Empty but in Three-check.
export function checksText(step, side) {
  const count = step.checks?.[side.toLowerCase()];
  return count === undefined ? '' : `${count} ${count === 1 ? 'check' : 'checks'} to go`;
}

export function drawChecks(step) {
  for (const side of SIDES) part(side, 'checks').textContent = checksText(step, side);
}

export function drawClocks(step) {
  for (const side of SIDES) {
    const clock = step.clocks[side];
    byId(side.toLowerCase()).classList.toggle('to-move', step.turn === side);
    part(side, 'clock').textContent = clock == null ? '' : clockText(clock);
  }
}
