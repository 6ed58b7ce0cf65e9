// White's winning chances along the main line.

import { byId } from './dom.js';
import { mainLineAbove } from './steps.js';

const graphX = (ply, line) => (1000 * ply) / Math.max(line.length - 1, 1);

export function drawGraph(line) {
  byId('evals').hidden = !line.some((step) => step.eval);
  let chance = 0.5;
  const points = line.map((step, ply) => {
    chance = step.eval?.[1] ?? chance;
    return `L${graphX(ply, line)} ${100 - 100 * chance}`;
  });
  byId('graph-area').setAttribute('d', `M0 100${points.join('')}H1000V100z`);
}

// In a variation, the cursor waits where the main line was left.
export function markGraph(line, step) {
  const x = graphX(line.indexOf(mainLineAbove(step)), line);
  byId('graph-cursor').setAttribute('d', `M${x} 0V100`);
  byId('eval').textContent = step.eval?.[0] ?? '';
}

export function stepUnderPointer(line, event) {
  const box = byId('graph').getBoundingClientRect();
  const share = Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1);
  return line[Math.round(share * (line.length - 1))];
}
