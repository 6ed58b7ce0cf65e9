// Looks a student's move up among those that the gem has listed for a step.

// Each has its SAN, and its `paths`: the squares that play it, such as e7e8q. A drop comes from N@.
export function legalMoves(step) {
  return (step.legal?.split(',') ?? []).map((entry) => {
    const [san, ...paths] = entry.split(' ');
    return { san, paths };
  });
}

export const legalPaths = (step) => legalMoves(step).flatMap((move) => move.paths);

const bare = (text) => text.replace(/^\s*\d+\s*[.…]+/, '').replace(/[\sx:=+#!?-]/g, '').replaceAll('0', 'O');

// Such as Nbd2, b1d2, Nb1d2 and Nd2. A name that leaves out a piece's file or a promotion may fit several moves.
function namesOf({ san, paths }) {
  if (san.includes('@')) return [san, ...paths];
  const [from, to] = paths[0].match(/../g);
  const shorter = /^[KQRBN]/.test(san) ? [from, from[0], ''].map((origin) => san[0] + origin + to) : [san.split('=')[0], from + to];
  return [san, ...paths, ...shorter];
}

// The moves that the text may mean. Capitals matter only where they must, as between bxc3 and Bxc3.
export function findMoves(step, text) {
  const spelledAs = (simplify) => legalMoves(step).filter((move) => namesOf(move).some((name) => simplify(name) === simplify(text)));
  const exact = spelledAs(bare);
  return exact.length ? exact : spelledAs((name) => bare(name.toLowerCase()).toLowerCase());
}
