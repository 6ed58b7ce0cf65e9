// A game as a tree of steps: each is a position, with the move that led to it. The gem has worked them all out.

// A parent always comes before its children, and the move that continues a line before the others.
export function readSteps(rows) {
  const timed = rows.some((row, index) => index > 0 && row[4] != null);
  const steps = [];
  for (const [parentIndex, fen, notation, squares, clock, details] of rows) {
    const parent = steps[parentIndex];
    const fields = fen.split(' ');
    const [active, fullmove] = [fields[1], fields.at(-1)]; // Three-check has a field more.
    const step = {
      depth: 0, glyphs: '', ...details, parent, fen, notation, fullmove, squares: squares ?? '',
      index: steps.length, turn: active === 'w' ? 'White' : 'Black', children: [],
    };
    if (parent) step.clocks = clock == null ? parent.clocks : { ...parent.clocks, [parent.turn]: clock };
    else step.clocks = timed ? startingClocks(clock, step.berserk) : {};
    parent?.children.push(step);
    steps.push(step);
  }
  return steps;
}

function startingClocks(seconds, berserk = []) {
  const share = (side) => (berserk.includes(side) ? seconds / 2 : seconds);
  return { White: share('White'), Black: share('Black') };
}

const JUDGEMENTS = { '!': 'good', '!!': 'good', '!?': 'dubious', '?!': 'dubious', '?': 'bad', '??': 'bad' };

export const judgementOf = (step) => JUDGEMENTS[step.glyphs.split(' ')[0]] ?? '';
export const byWhite = (step) => step.parent.turn === 'White';
export const moveNumber = (step) => `${step.parent.fullmove}${byWhite(step) ? '.' : '…'} `;
export const labelOf = (step) => moveNumber(step) + step.notation + step.glyphs;
export const startsVariation = (step) => step.parent.children[0] !== step;

export function mainLineAbove(step) {
  while (step.depth) step = step.parent;
  return step;
}

export const PIECE_NAMES = { k: 'king', q: 'queen', r: 'rook', b: 'bishop', n: 'knight', p: 'pawn' };

export const sideOf = (piece) => (piece === piece.toUpperCase() ? 'White' : 'Black');

// The piece on each square that has one, as its letter in the FEN. Crazyhouse adds pockets, and ~ for a promoted piece.
export function piecesOf(step) {
  const cells = step.fen.split(/[ []/)[0].replace(/[/~]/g, '').replace(/\d/g, (count) => ' '.repeat(count));
  const squareAt = (index) => 'abcdefgh'[index % 8] + (8 - Math.floor(index / 8));
  return new Map([...cells].map((piece, index) => [squareAt(index), piece]).filter(([, piece]) => piece !== ' '));
}
