// What is said of a game as a whole: how it ended, how well each side played, and its tags.

import { element, isolated } from './dom.js';
import { resultText } from './games.js';

const FIGURES = [
  ['Accuracy', ({ accuracy }) => (accuracy == null ? '–' : `${Math.round(accuracy)}%`)],
  ['Average loss, centipawns', ({ average_loss: loss }) => (loss == null ? '–' : Math.round(loss))],
  ['Inaccuracies', ({ inaccuracies }) => inaccuracies],
  ['Mistakes', ({ mistakes }) => mistakes],
  ['Blunders', ({ blunders }) => blunders],
  ['Worst move', ({ worst_move: move }) => move ?? '–'],
];

function reviewTable({ White, Black }) {
  const row = (name, tag, ...cells) =>
    element('tr', '', element(name ? 'th' : 'td', '', name), ...cells.map((cell) => element(tag, '', cell)));
  const rows = FIGURES.map(([name, figure]) => row(name, 'td', figure(White), figure(Black)));
  return element('table', 'review', element('tbody', '', row('', 'th', 'White', 'Black'), ...rows));
}

export function outcomeOf({ result, ending, review }) {
  return [
    result !== '*' && element('p', 'result', isolated(resultText(result))),
    ending && element('p', 'ending', ending),
    review && reviewTable(review),
  ].filter(Boolean);
}

// The FEN tag is not the position on the board, and must not look like it.
export function tagRows(tags) {
  const rows = document.createDocumentFragment();
  for (const [name, value] of tags) {
    rows.append(element('dt', '', isolated(/^fen$/i.test(name) ? 'Starting position' : name)), element('dd', '', isolated(value)));
  }
  return rows;
}
