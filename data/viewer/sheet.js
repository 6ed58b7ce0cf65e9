// The score sheet: the main line in two columns, broken by comments and variations.

import { byId, element, inlineComment, paragraphs } from './dom.js';
import { byWhite, judgementOf, moveNumber, startsVariation } from './steps.js';

export const DEEPEST_INDENT = 8;

function moveButton(step, number) {
  const name = element('span', '', number + step.notation + step.glyphs);
  step.button = element('button', `move ${judgementOf(step)}`.trim(), name);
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
    this.addComment(step.before);
    if (!this.row) {
      this.row = this.content.appendChild(element('div', 'row', element('span', 'number', step.parent.fullmove)));
      if (!byWhite(step)) this.row.append(element('span', 'gap', '…'));
    }
    this.row.append(moveButton(step, ''));
    if (step.eval) step.button.append(element('small', '', step.eval[0]));
    if (!byWhite(step)) this.row = null;
    this.aside = null;
    this.addComment(step.text);
  }

  addToVariation(step, previous) {
    const fresh = startsVariation(step) || previous !== step.parent;
    if (fresh) {
      this.line = element('div', startsVariation(step) ? 'line new' : 'line');
      this.line.style.setProperty('--depth', Math.min(step.depth, DEEPEST_INDENT));
      this.addAside(this.line);
    }
    if (step.before) this.line.append(...inlineComment(step.before, 'comment'));
    this.line.append(moveButton(step, fresh || previous.text || byWhite(step) ? moveNumber(step) : ''), ' ');
    if (step.text) this.line.append(...inlineComment(step.text, 'comment'));
  }

  addComment(comment) {
    if (comment) for (const paragraph of paragraphs(comment, 'comment new')) this.addAside(paragraph);
  }

  addAside(block) {
    this.row = null;
    this.aside ??= this.content.appendChild(element('div', 'aside'));
    this.aside.append(block);
  }
}

export function drawMoves(steps) {
  const sheet = new Sheet();
  steps.forEach((step, index) => {
    if (step.depth) sheet.addToVariation(step, steps[index - 1]);
    else if (step.parent) sheet.addToMainLine(step);
    else sheet.addComment(step.text);
  });
  byId('moves').replaceChildren(sheet.content);
}

// Scrolls the sheet alone, and only when it must: a move that was just clicked stays under the pointer.
export function markMove(step, scroll) {
  const sheet = byId('sheet');
  sheet.querySelector('[aria-current]')?.removeAttribute('aria-current');
  step.button?.setAttribute('aria-current', 'step');
  // Focus that stayed on an earlier move would let Space go back to it.
  if (document.activeElement?.matches('.move')) (step.button ?? sheet).focus({ preventScroll: true });
  if (scroll) sheet.scrollTop = step.button ? step.button.offsetTop - sheet.clientHeight * 0.35 : 0;
}
