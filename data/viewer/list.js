// The list of games, and its search box.

const LONGEST_LIST = 1000;
const folded = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

const games = [...document.querySelectorAll('script.heading')].map((script, index) => {
  const { title, result, tags } = JSON.parse(script.textContent);
  return { index, title, result, tags: new Map(tags), source: script.nextElementSibling };
});

function occasion({ tags }, withOpening) {
  const round = tags.has('Round') && `round ${tags.get('Round')}`;
  const date = (tags.get('Date') ?? tags.get('UTCDate'))?.replaceAll('.??', '');
  const opening = [tags.get('ECO'), tags.get('Opening')].join(' ').trim();
  return [tags.get('Event'), round, date, withOpening && opening].filter(Boolean).join(' · ');
}

function gameButton(game) {
  const button = element('button', 'game', element('b', '', game.title), element('span', '', resultText(game.result)),
    element('small', '', `${game.index + 1}. ${occasion(game, false)}`));
  button.dataset.game = game.index;
  return button;
}

function drawList() {
  const words = folded(byId('search').value).split(/\s+/).filter(Boolean);
  const found = games.filter((game) =>
    words.every((word) => (game.words ??= folded([...game.tags.values()].join(' '))).includes(word)));
  const cut = found.length > LONGEST_LIST ? `: search to see past the first ${LONGEST_LIST}` : '';
  byId('count').textContent = `${words.length ? `${found.length} of ` : ''}${games.length} games${cut}`;
  byId('game-list').replaceChildren(...found.slice(0, LONGEST_LIST).map(gameButton));
}

function markGame(game) {
  const list = byId('game-list');
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  const button = list.querySelector(`[data-game="${game.index}"]`);
  button?.setAttribute('aria-current', 'true');
  button?.scrollIntoView({ block: 'nearest' });
}

