// Which games a search finds.

import { folded, nameTest, wordsOf } from './names.js';

const foldedTags = new WeakMap();

function textsOf(game) {
  if (!foldedTags.has(game)) {
    const values = [...game.tags.values()];
    foldedTags.set(game, { all: folded(values.join(' ')), each: values.map(folded) });
  }
  return foldedTags.get(game);
}

// The words may be spread over the tags, as in `tal 1960`. With a comma or an initial they are one name.
export function findGames(games, text) {
  if (!text.trim()) return games;
  const wanted = folded(text.trim());
  const matches = nameTest(wanted);
  const isOneName = text.includes(',') || wordsOf(wanted).some((word) => /^[a-z]$/.test(word));
  return games.filter((game) => textsOf(game).each.some(matches) || (!isOneName && matches(textsOf(game).all)));
}
