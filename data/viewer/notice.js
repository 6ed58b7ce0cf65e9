// A message over the top of the page, which stays until the next move.

import { byId } from './dom.js';

const BRIEFLY = 2500;

let timer;

export function say(message, { briefly = false } = {}) {
  clearTimeout(timer);
  byId('notice').textContent = message;
  if (briefly) timer = setTimeout(() => say(''), BRIEFLY);
}
