import { applyFit, type Fit, fitPlatt, type Scored } from './platt';
import { WINDOW } from './recalibration';

/** A fit stands until the outcomes that came after it are this share of its own. */
const REFIT_AFTER = 0.02;

export type Dated = { probability: number; madeOn: string; outcome: 0 | 1 | null; knownOn: string | null };

const inOrder = (a: string, b: string) => Number(a > b) - Number(a < b);

/** A whole record recalibrated, each forecast on the outcomes known before its day. Null where they were too few. */
export function walkForward(record: Dated[]): (number | null)[] {
  const outcomes = record
    .filter((each): each is Dated & Scored & { knownOn: string } => each.outcome !== null && each.knownOn !== null)
    .sort((a, b) => inOrder(a.knownOn, b.knownOn) || a.probability - b.probability || a.outcome - b.outcome);
  const byDay = [...record.entries()].sort(([, a], [, b]) => inOrder(a.madeOn, b.madeOn));
  const recalibrated = record.map((): number | null => null);
  let [known, fitted] = [0, 0];
  let fit: Fit | undefined;
  for (const [index, { madeOn, probability }] of byDay) {
    while ((outcomes[known]?.knownOn ?? madeOn) < madeOn) known++;
    if (known >= WINDOW.least && known - fitted > REFIT_AFTER * Math.min(fitted, WINDOW.most)) {
      fit = fitPlatt(outcomes.slice(Math.max(0, known - WINDOW.most), known), fit);
      fitted = known;
    }
    if (fit) recalibrated[index] = applyFit(fit, probability);
  }
  return recalibrated;
}
