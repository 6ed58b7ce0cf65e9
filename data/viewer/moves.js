// The score sheet: the main line in two columns, broken by comments and variations.

const DEEPEST_INDENT = 8;
const JUDGEMENTS = { '!': 'good', '!!': 'good', '!?': 'dubious', '?!': 'dubious', '?': 'bad', '??': 'bad' };

// Links the gem's rows into a tree. A parent always comes before its children.
function readSteps(rows) {
  const timed = rows.some((row, index) => index > 0 && row[4] != null);
  const steps = [];
  for (const [parentIndex, fen, notation, squares, clock, details] of rows) {
    const parent = steps[parentIndex];
    const [, active, , , , fullmove] = fen.split(' ');
    const step = {
      depth: 0, glyphs: '', ...details, parent, fen, notation, fullmove, squares: squares ?? '',
      index: steps.length, turn: active === 'w' ? 'White' : 'Black', children: [],
    };
    if (parent) step.clocks = clock == null ? parent.clocks : { ...parent.clocks, [parent.turn]: clock };
    else step.clocks = timed ? { White: clock, Black: clock } : {};
    parent?.children.push(step);
    steps.push(step);
  }
  return steps;
}

const byWhite = (step) => step.parent.turn === 'White';
const moveNumber = (step) => `${step.parent.fullmove}${byWhite(step) ? '.' : '…'} `;
const resultText = (result) => result.replaceAll('1/2', '½').replace('-', '–');

function moveButton(step, number) {
  const judgement = JUDGEMENTS[step.glyphs.split(' ')[0]] ?? '';
  step.button = element('button', `move ${judgement}`.trim(), element('span', '', number + step.notation + step.glyphs));
  step.button.dataset.step = step.index;
  step.button.tabIndex = -1; // The arrow keys reach every move.
  return step.button;
}

// Variations are indented rather than nested, since browsers limit how deep elements may go.
class Sheet {
  content = document.createDocumentFragment();
  row = null; // The main line's row, while Black's cell is free.
  aside = null;
  line = null;

  addToMainLine(step) {
    if (step.before) this.addAside(element('p', 'comment new', step.before));
    if (!this.row) {
      this.row = this.content.appendChild(element('div', 'row', element('span', 'number', step.parent.fullmove)));
      if (!byWhite(step)) this.row.append(element('span', 'gap', '…'));
    }
    this.row.append(moveButton(step, ''));
    if (step.eval) step.button.append(element('small', '', step.eval[0]));
    if (!byWhite(step)) this.row = null;
    this.aside = null;
    if (step.text) this.addAside(element('p', 'comment new', step.text));
  }

  addToVariation(step, previous) {
    const starts = step.parent.children[0] !== step;
    const fresh = starts || previous !== step.parent;
    if (fresh) {
      this.line = element('div', starts ? 'line new' : 'line');
      this.line.style.setProperty('--depth', Math.min(step.depth, DEEPEST_INDENT));
      this.addAside(this.line);
    }
    if (step.before) this.line.append(element('span', 'comment', step.before), ' ');
    this.line.append(moveButton(step, fresh || previous.text || byWhite(step) ? moveNumber(step) : ''), ' ');
    if (step.text) this.line.append(element('span', 'comment', step.text), ' ');
  }

  addAside(block) {
    this.row = null;
    this.aside ??= this.content.appendChild(element('div', 'aside'));
    this.aside.append(block);
  }
}

function drawMoves(steps, result) {
  const sheet = new Sheet();
  for (const step of steps) {
    if (step.depth) sheet.addToVariation(step, steps[step.index - 1]);
    else if (step.parent) sheet.addToMainLine(step);
    else if (step.text) sheet.addAside(element('p', 'comment', step.text));
  }
  if (result !== '*') sheet.content.append(element('p', 'result', resultText(result)));
  byId('moves').replaceChildren(sheet.content);
}

// Scrolls the sheet alone, and only when it must: a move that was just clicked stays under the pointer.
function markMove(step, scroll) {
  const sheet = byId('sheet');
  sheet.querySelector('[aria-current]')?.removeAttribute('aria-current');
  step.button?.setAttribute('aria-current', 'step');
  if (scroll) sheet.scrollTop = step.button ? step.button.offsetTop - sheet.clientHeight * 0.35 : 0;
}

