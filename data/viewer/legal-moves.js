// Looks a student's move up among those that the gem has listed for a step.

// Each has its SAN, and its `paths`: the squares that play it, such as e7e8q.
export function legalMoves(step) {
  return (step.legal?.split(',') ?? []).map((entry) => {
    const [san, ...paths] = entry.split(' ');
    return { san, paths };
  });
}

export const legalPaths = (step) => legalMoves(step).flatMap((move) => move.paths);

const bare = (text) => text.replace(/^\s*\d+\s*[.…]+/, '').replace(/[\sx:=+#!?-]/g, '').replaceAll('0', 'O');

// Capitals matter only where they must, as between bxc3 and Bxc3.
export function findMove(step, text) {
  const spelledAs = (simplify) => legalMoves(step).filter(({ san, paths }) =>
    [san, ...paths].some((name) => simplify(name) === simplify(text)));
  const found = [spelledAs(bare), spelledAs((name) => bare(name.toLowerCase()).toLowerCase())];
  return found.find((moves) => moves.length === 1)?.[0];
}
