// Taking a position or a game out of the page.

import { byId, element } from './dom.js';
import { say } from './notice.js';

const LONGEST_NAME = 50;

// A page that is not served securely has no clipboard, and a frame may be refused it.
function copyBySelecting(text) {
  byId('copy-text').value = text;
  byId('copy-dialog').showModal();
  byId('copy-text').select();
  const isCopied = document.execCommand('copy');
  if (isCopied) byId('copy-dialog').close();
  return isCopied;
}

export async function copy(text, name) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text)) return;
  }
  say(`Copied the ${name}.`, { briefly: true });
}

export function withPgn(game, use) {
  if (game.pgn) use(game.pgn);
  else say(`This game has no PGN: ${game.unwritable}`);
}

// Only letters and digits, so that a name can neither point to a folder nor hide the extension.
function fileName(game) {
  const words = game.names.join(' ').match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['game'];
  return `${[...words.join('-')].slice(0, LONGEST_NAME).join('')}.pgn`;
}

export function download(game, pgn) {
  const link = element('a');
  link.download = fileName(game);
  link.href = URL.createObjectURL(new Blob([pgn], { type: 'application/x-chess-pgn' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
