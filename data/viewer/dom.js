// Making elements. Users' text goes into the page only as text nodes, so it is never taken for markup.

// These could end the isolation that a text is given, and so let it turn its neighbours round.
const ESCAPES_ISOLATION = /[\u2066-\u2069]/g;
const PARAGRAPH_SEPARATORS = /[\u001c-\u001e\u0085\u2029]/g;

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...content) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}

export function shape(tag, attributes) {
  const made = document.createElementNS(byId('board').namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// A user's text, which runs in its own direction and moves nothing around it.
export function isolated(text, className = '', tag = 'bdi') {
  const made = element(tag, className, text.replace(ESCAPES_ISOLATION, '').replace(PARAGRAPH_SEPARATORS, ' '));
  made.dir = 'auto';
  return made;
}

export const isolatedList = (texts, separator) =>
  texts.flatMap((text, index) => (index ? [separator, isolated(text)] : [isolated(text)]));

export const paragraphs = (comment, className) => comment.split('\n\n').map((text) => isolated(text, className, 'p'));

// A comment among moves. Its first paragraph runs on from the move, and the others stand alone.
export function inlineComment(comment, className) {
  const [first, ...rest] = comment.split('\n\n');
  return [isolated(first, className), ...rest.map((text) => isolated(text, className, 'p')), ' '];
}
