// The games that the gem put into the page. A game's moves are parsed only when it is opened.

import { isolatedList } from './dom.js';
import { readSteps } from './steps.js';

export function readGames(page) {
  return [...page.querySelectorAll('script.heading')].map((script, index) => {
    const heading = JSON.parse(script.textContent);
    return { ...heading, index, tags: new Map(heading.tags), script };
  });
}

// The game with its steps, its PGN and what is known of its ending.
export function withMoves(game) {
  const rows = game.script.nextElementSibling;
  const steps = readSteps(JSON.parse(rows.textContent));
  const details = JSON.parse(rows.nextElementSibling.textContent);
  return { ...game, ...details, steps, mainLine: steps.filter((step) => !step.depth) };
}

export const resultText = (result) => result.replaceAll('1/2', '½').replace('-', '–');

export const titleOf = (game) => isolatedList(game.names, ' – ');

// A chapter's event only repeats its name after that of the study.
function eventOf({ tags, chapter, names }) {
  const event = tags.get('Event');
  return chapter ? tags.get('StudyName') ?? event?.replace(`: ${names[0]}`, '') : event;
}

export function occasionOf(game, withOpening) {
  const { tags } = game;
  const round = tags.has('Round') && `round ${tags.get('Round')}`;
  const date = (tags.get('Date') ?? tags.get('UTCDate'))?.replaceAll('.??', '');
  const opening = [tags.get('ECO'), tags.get('Opening')].join(' ').trim();
  return isolatedList([game.variant, eventOf(game), round, date, withOpening && opening].filter(Boolean), ' · ');
}
