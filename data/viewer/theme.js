// Light or dark: as the system is, until the reader chooses.

import { byId } from './dom.js';

export function startTheme(settings) {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const apply = () => { dataset.theme = settings.get('theme') ?? (system.matches ? 'dark' : 'light'); };
  system.addEventListener('change', apply);
  byId('theme').addEventListener('click', () => {
    settings.set('theme', dataset.theme === 'dark' ? 'light' : 'dark');
    apply();
  });
  apply();
}
