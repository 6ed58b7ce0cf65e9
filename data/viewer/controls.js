// What each button and key does.

import { byId } from './dom.js';
import { stepUnderPointer } from './graph.js';
import { copy, download, withPgn } from './sharing.js';
import { mainLineAbove } from './steps.js';

function sibling(viewer, offset) {
  const { current } = viewer;
  const siblings = current.parent ? viewer.movesFrom(current.parent) : [current];
  return siblings.at((siblings.indexOf(current) + offset) % siblings.length);
}

function endOfLine(viewer) {
  let step = viewer.current;
  while (viewer.movesFrom(step).length) [step] = viewer.movesFrom(step);
  return step;
}

function buttonsOf(collection) {
  const { viewer } = collection;
  return {
    first: () => viewer.show(viewer.game.steps[0]),
    back: () => viewer.show(viewer.current.parent),
    forward: () => viewer.show(viewer.movesFrom(viewer.current)[0]),
    last: () => viewer.show(endOfLine(viewer)),
    flip: () => viewer.flip(),
    'copy-fen': () => copy(viewer.current.fen, 'FEN of this position'),
    'copy-pgn': () => withPgn(viewer.game, (pgn) => copy(pgn, "game's PGN")),
    'download-pgn': () => withPgn(viewer.game, (pgn) => download(viewer.game, pgn)),
    print: () => print(),
    'open-games': () => collection.openList(),
    'close-games': () => collection.closeList(),
  };
}

function keysOf(collection, buttons) {
  const { viewer } = collection;
  return {
    Home: buttons.first,
    ArrowLeft: buttons.back,
    ArrowRight: buttons.forward,
    End: buttons.last,
    ArrowUp: () => viewer.show(sibling(viewer, -1)),
    ArrowDown: () => viewer.show(sibling(viewer, 1)),
    Escape: () => viewer.show(mainLineAbove(viewer.current)),
    f: buttons.flip,
    F: buttons.flip,
    '[': () => collection.openNeighbour(false),
    ']': () => collection.openNeighbour(true),
    '/': () => collection.search(),
  };
}

// Many keyboards need Option or AltGr for these signs, and Windows reports AltGr as Ctrl and Alt.
function isShortcut({ key, altKey, ctrlKey, metaKey }) {
  return metaKey || (altKey ? !['[', ']', '/'].includes(key) : ctrlKey);
}

export function listen(collection) {
  const { viewer } = collection;
  const buttons = buttonsOf(collection);
  const keys = keysOf(collection, buttons);

  document.addEventListener('click', ({ target, detail: clicks }) => {
    if (!target.closest('#games')) collection.closeList();
    const button = target.closest('button');
    if (button?.dataset.step) viewer.show(viewer.game.steps[button.dataset.step], false);
    buttons[button?.id]?.();
    // A button that kept the focus after a click would be pressed again by Space.
    if (clicks) button?.blur();
  });
  document.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || isShortcut(event)) return;
    if (collection.isListOpen && event.key === 'Escape') collection.closeList();
    else if (keys[event.key] && !collection.isListOpen && !event.target.closest?.('input, select, dialog')) {
      event.preventDefault();
      keys[event.key]();
    }
  });
  const seek = (event) => viewer.show(stepUnderPointer(viewer.game.mainLine, event));
  byId('graph').addEventListener('click', seek);
  byId('graph').addEventListener('pointermove', (event) => event.buttons === 1 && seek(event));
}
