// The board and the players. Every position comes ready-made from the gem.

const byId = (id) => document.getElementById(id);

// Text goes into the page only through here or textContent, so it is never taken for markup.
function element(tag, className, ...content) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}

function shape(tag, attributes) {
  const made = document.createElementNS(byId('board').namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function corner(square, flipped) {
  const [x, y] = ['abcdefgh'.indexOf(square[0]) * 100, (8 - square[1]) * 100];
  return flipped ? { x: 700 - x, y: 700 - y } : { x, y };
}

function piecesOf(fen) {
  const cells = fen.split(' ')[0].replaceAll('/', '').replace(/\d/g, (count) => ' '.repeat(count));
  const squareAt = (index) => 'abcdefgh'[index % 8] + (8 - Math.floor(index / 8));
  return [...cells].map((piece, index) => [piece, squareAt(index)]).filter(([piece]) => piece !== ' ');
}

// The style sheet turns the marks round with the board, but pieces must stay upright.
function drawBoard(step) {
  const flipped = document.body.dataset.side === 'black';
  const pieces = piecesOf(step.fen);
  const layers = {
    'last-move': (step.squares.match(/../g) ?? []).map((at) => shape('rect', { ...corner(at), width: 100, height: 100 })),
    highlights: (step.highlights ?? []).map((path) => shape('path', path)),
    check: step.check ? [shape('use', { href: '#glow', ...corner(step.check) })] : [],
    pieces: pieces.map(([piece, square]) =>
      shape('use', { href: `#piece-${piece}`, 'data-piece': piece, 'data-square': square, ...corner(square, flipped) })),
    arrows: (step.arrows ?? []).map((path) => shape('path', path)),
  };
  for (const [id, shapes] of Object.entries(layers)) byId(id).replaceChildren(...shapes);

  const army = (pattern) => pieces.filter(([piece]) => pattern.test(piece))
    .map(([piece, square]) => piece.toUpperCase().replace('P', '') + square).join(' ');
  byId('board').setAttribute('aria-label', `White: ${army(/[A-Z]/)}. Black: ${army(/[a-z]/)}. ${step.turn} to move.`);
}

function clockText(seconds) {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  const [hours, minutes, whole] = [tenths / 36000, (tenths / 600) % 60, (tenths / 10) % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, '0');
  const fraction = seconds < 60 && tenths % 10 ? `.${tenths % 10}` : '';
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole)}${fraction}`;
}

function drawPlayers(tags, step) {
  for (const side of ['White', 'Black']) {
    const player = byId(side.toLowerCase());
    const clock = step.clocks[side];
    player.classList.toggle('to-move', step.turn === side);
    player.querySelector('.name').textContent = tags.get(side) ?? side;
    player.querySelector('.rating').textContent = [tags.get(`${side}Title`), tags.get(`${side}Elo`)].join(' ').trim();
    player.querySelector('.clock').textContent = clock == null ? '' : clockText(clock);
  }
}

