// The game for print: running text, with a diagram wherever the author marked something.

import { copyOfBoard, drawBoard } from './board.js';
import { byId, element, inlineComment, isolated, isolatedList } from './dom.js';
import { occasionOf, titleOf } from './games.js';
import { checksText } from './players.js';
import { printedPocket } from './pockets.js';
import { DEEPEST_INDENT } from './sheet.js';
import { byWhite, judgementOf, labelOf, startsVariation } from './steps.js';
import { outcomeOf } from './summary.js';

const STANDARD_BOARD = /^rnbqkbnr\/pppppppp\/8\/8\/8\/8\/PPPPPPPP\/RNBQKBNR(\[\])? /;

function wantsDiagram(step) {
  if (step.diagram || step.arrows || step.highlights) return true;
  return step.parent ? !step.depth && judgementOf(step) : !STANDARD_BOARD.test(step.fen);
}

function reservesOf(step, side) {
  if (step.pockets) return [printedPocket(step, side)];
  return step.checks ? [element('div', '', `${side}: ${checksText(step, side)}`)] : [];
}

class Handout {
  content = element('div', 'columns');
  line = null;

  addMove(step, previous) {
    if (startsVariation(step) || previous !== step.parent) this.line = null;
    const isNumbered = !this.line || previous.text || step.before || byWhite(step);
    this.addComment(step, step.before);
    this.lineFor(step).append(element('span', 'played', isNumbered ? labelOf(step) : step.notation + step.glyphs), ' ');
  }

  addComment(step, comment) {
    const text = comment?.replaceAll('[#]', '').trim();
    if (text) this.lineFor(step).append(...inlineComment(text, 'prose'));
  }

  addDiagram(step, look) {
    const board = copyOfBoard(byId('board'));
    drawBoard(board, step, look);
    const caption = step.parent ? `After ${labelOf(step)}` : `${step.turn} to move`;
    const [above, below] = (look.flipped ? ['White', 'Black'] : ['Black', 'White']).map((side) => reservesOf(step, side));
    this.content.append(element('figure', '', ...above, board, ...below, element('figcaption', '', caption)));
    this.line = null;
  }

  lineFor({ depth }) {
    this.line ??= this.content.appendChild(element('div', depth ? 'variation' : 'main-line'));
    this.line.style.setProperty('--depth', Math.min(depth, DEEPEST_INDENT));
    return this.line;
  }
}

function playersOf({ tags }) {
  const player = (side) => [tags.get(`${side}Title`), tags.get(side) ?? side, tags.get(`${side}Elo`)].filter(Boolean).join(' ');
  return tags.has('White') || tags.has('Black') ? isolatedList(['White', 'Black'].map(player), ' – ') : [];
}

// In a quiz, `steps` are those that have been reached, and nothing else gives an answer away.
export function handoutOf(game, steps, { lookOf, isWhole }) {
  const handout = new Handout();
  steps.forEach((step, index) => {
    if (step.parent) handout.addMove(step, steps[index - 1]);
    handout.addComment(step, step.text);
    if (wantsDiagram(step)) handout.addDiagram(step, lookOf(step));
  });
  if (isWhole) handout.content.append(...outcomeOf(game));
  const players = playersOf(game);
  return [
    isolated(byId('collection').textContent, '', 'p'),
    element('h1', '', ...(game.chapter || !players.length ? titleOf(game) : players)),
    element('p', '', ...(game.chapter ? players : [])),
    element('p', '', ...occasionOf(game, isWhole)),
    handout.content,
  ];
}

// It is made only when it is needed. Some ways of printing send no event, but all match the print style.
export function startHandout(make) {
  const fill = () => byId('handout').replaceChildren(...make());
  const printing = matchMedia('print');
  addEventListener('beforeprint', fill);
  printing.addEventListener('change', () => printing.matches && fill());
  return () => (printing.matches ? fill() : byId('handout').replaceChildren());
}
