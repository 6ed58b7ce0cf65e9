// Starts the page.

import { Collection } from './collection.js';
import { listen } from './controls.js';
import { readGames } from './games.js';
import { Settings } from './settings.js';
import { startTheme } from './theme.js';

const games = readGames(document);

// The theme is kept for good. Flips and the search last only as long as the tab, so a later visit starts afresh.
startTheme(new Settings('localStorage'));
if (games.length) listen(new Collection(games, new Settings('sessionStorage')));
