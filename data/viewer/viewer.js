// What is on show, and the keys and clicks that change it.

let game, steps, mainLine, current;

function openGame(chosen, stepIndex = 0) {
  if (!chosen) return;
  // A title that the author chose stays.
  if (document.title === (game ?? games[0]).title) document.title = chosen.title;
  game = chosen;
  steps = readSteps(JSON.parse(game.source.textContent));
  mainLine = steps.filter((step) => !step.depth);
  byId('title').textContent = game.title;
  byId('subtitle').textContent = occasion(game, true);
  byId('tags').replaceChildren();
  for (const [name, value] of game.tags) byId('tags').append(element('dt', '', name), element('dd', '', value));
  drawMoves(steps, game.result);
  drawGraph(mainLine);
  markGame(game);
  show(steps[stepIndex] ?? steps[0]);
}

function show(step, scroll = true) {
  if (!step) return;
  current = step;
  drawBoard(step);
  drawPlayers(game.tags, step);
  markMove(step, scroll);
  markGraph(mainLine, step);
  byId('fen').textContent = step.fen;
  byId('spoken').textContent = step.parent ? `${moveNumber(step)}${step.notation} ${step.text ?? ''}` : '';
  for (const id of ['first', 'back']) byId(id).setAttribute('aria-disabled', !step.parent);
  for (const id of ['forward', 'last']) byId(id).setAttribute('aria-disabled', !step.children.length);
  rememberPlace();
}

// The address ends #GAME.STEP, so that a reload or a link comes back to the same move.
function rememberPlace() {
  if (!location.hash && !game.index && !current.index) return;
  try {
    history.replaceState(null, '', `#${game.index + 1}.${current.index}`);
  } catch {
    // A sandboxed frame has no address of its own.
  }
}

function recallPlace() {
  const [, number, step] = location.hash.match(/^#(\d+)(?:\.(\d+))?$/) ?? [];
  openGame(games[number - 1] ?? games[0], step);
}

function sibling(offset) {
  const siblings = current.parent?.children ?? [current];
  return siblings.at((siblings.indexOf(current) + offset) % siblings.length);
}

function endOfLine(step) {
  while (step.children.length) step = step.children[0];
  return step;
}

const showList = (open) => byId('games').classList.toggle('open', open);
const setTheme = (dark) => { document.documentElement.dataset.theme = dark ? 'dark' : 'light'; };

const BUTTONS = {
  first: () => show(steps[0]),
  back: () => show(current.parent),
  forward: () => show(current.children[0]),
  last: () => show(endOfLine(current)),
  flip: () => {
    document.body.dataset.side = document.body.dataset.side === 'white' ? 'black' : 'white';
    drawBoard(current);
  },
  theme: () => setTheme(document.documentElement.dataset.theme !== 'dark'),
  'open-games': () => { showList(true); markGame(game); },
  'close-games': () => showList(false),
};

const KEYS = {
  Home: BUTTONS.first,
  ArrowLeft: BUTTONS.back,
  ArrowRight: BUTTONS.forward,
  End: BUTTONS.last,
  ArrowUp: () => show(sibling(-1)),
  ArrowDown: () => show(sibling(1)),
  Escape: () => (byId('games').classList.contains('open') ? showList(false) : show(mainLineAbove(current))),
  f: BUTTONS.flip,
  F: BUTTONS.flip,
  '[': () => openGame(games[game.index - 1]),
  ']': () => openGame(games[game.index + 1]),
};

function listen() {
  document.addEventListener('click', ({ target }) => {
    if (!target.closest('#games')) showList(false);
    const button = target.closest('button');
    if (button?.dataset.step) show(steps[button.dataset.step], false);
    if (button?.dataset.game) {
      showList(false);
      openGame(games[button.dataset.game]);
    }
    BUTTONS[button?.id]?.();
  });
  document.addEventListener('keydown', (event) => {
    const typing = event.target === byId('search') && event.key !== 'Escape';
    if (typing || event.altKey || event.ctrlKey || event.metaKey || !KEYS[event.key]) return;
    event.preventDefault();
    KEYS[event.key]();
  });
  const seek = (event) => show(stepUnderPointer(mainLine, event));
  byId('graph').addEventListener('click', seek);
  byId('graph').addEventListener('pointermove', (event) => event.buttons === 1 && seek(event));
  byId('search').addEventListener('input', () => { drawList(); markGame(game); });
  addEventListener('hashchange', recallPlace);
}

const darkness = matchMedia('(prefers-color-scheme: dark)');
setTheme(darkness.matches);
darkness.addEventListener('change', () => setTheme(darkness.matches));
if (games.length > 1) {
  document.body.classList.add('many');
  byId('games').hidden = byId('open-games').hidden = false;
  drawList();
}
if (games.length) {
  listen();
  recallPlace();
}
