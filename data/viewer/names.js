// Matches names as `--player` does. A page cannot ask the gem about what is typed into it, so this is a twin of
// pgn/names.rs and query/tags/name.rs in the core, and a browser spec holds it to their answers.

// A shorter word is taken for an initial or a whole surname, so `So, W` does not find `Wilson`.
const SHORTEST_INNER_WORD = 3;
// Unicode does not take these apart.
const RESPELLED = {
  æ: 'ae', œ: 'oe', ß: 'ss', þ: 'th', ə: 'a', đ: 'd', ð: 'd', ħ: 'h', ł: 'l', ŋ: 'n', ø: 'o', ŧ: 't',
  '‘': "'", '’': "'", ʻ: "'", ʼ: "'", '‐': '-', '–': '-', '—': '-',
};

// Letter by letter, or a sigma would depend on its place in the word.
const foldCase = (text) => text.replace(/./gsu, (letter) => [...letter.toUpperCase()].map((part) => part.toLowerCase()).join(''));

function fold(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return foldCase(foldCase(text.replaceAll('´', "'")).normalize('NFKD'))
    .replace(/[\u0300-\u036f]|\u00ad/g, '').replace(/[^ -~]/g, (letter) => RESPELLED[letter] ?? letter);
}

// A text made ready to search, or to search for.
export function folded(text) {
  const whole = fold(text);
  return { whole, phrase: whole.replace(/['`]/g, '').replace(/[\s,.\-:;/()"]+/g, ' ').trim() };
}

export function wordsOf({ phrase }) {
  const bytes = (word) => new TextEncoder().encode(word).length;
  return phrase.split(' ').filter(Boolean).sort().sort((one, other) => bytes(other) - bytes(one));
}

function findWord(word, name) {
  const space = [` ${word} `, ` ${word}`].map((start) => name.indexOf(start)).find((at) => at >= 0);
  if (space !== undefined) return space + 1;
  return [...word].length >= SHORTEST_INNER_WORD ? name.indexOf(word) : -1;
}

// Gives a test of folded names: for a part of one, or for its words in any order.
export function nameTest(wanted) {
  const words = wordsOf(wanted);
  return (name) => {
    if (name.whole.includes(wanted.whole)) return true;
    let unused = ` ${name.phrase} `;
    return words.length > 0 && (unused.includes(wanted.phrase) || words.every((word) => {
      const at = findWord(word, unused);
      if (at < 0) return false;
      // It is blotted out, so that the `R` of `Rapport, R` is not found in `Rapport`.
      unused = `${unused.slice(0, at)}.${unused.slice(at + word.length)}`;
      return true;
    }));
  };
}
