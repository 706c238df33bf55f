import { bounded, fromLogOdds, logOdds } from '../belief';

/** The recalibrated log-odds are `slope` times the raw ones, plus `intercept`. */
export type Fit = { slope: number; intercept: number };

export type Scored = { probability: number; outcome: 0 | 1 };

const NO_CHANGE: Fit = { slope: 1, intercept: 0 };
/** Standard deviations of the normal prior around no change. */
const PRIOR: Fit = { slope: 0.3, intercept: 0.15 };
const MAX_STEPS = 100;
const TOLERANCE = 1e-5;

export const applyFit = ({ slope, intercept }: Fit, probability: number): number =>
  fromLogOdds(slope * logOdds(bounded(probability)) + intercept);

/** The negative log posterior at a fit, and Newton's step from there. */
function lookFrom({ slope, intercept }: Fit, points: { x: number; outcome: number }[]) {
  let [xx, x1, ones] = [PRIOR.slope ** -2, 0, PRIOR.intercept ** -2];
  let [bySlope, byIntercept] = [(slope - 1) * xx, intercept * ones];
  let loss = ((slope - 1) * bySlope + intercept * byIntercept) / 2;
  for (const { x, outcome } of points) {
    const chance = fromLogOdds(slope * x + intercept);
    const weight = chance * (1 - chance);
    loss -= Math.log(outcome ? chance : 1 - chance);
    bySlope += (chance - outcome) * x;
    byIntercept += chance - outcome;
    xx += weight * x * x;
    x1 += weight * x;
    ones += weight;
  }
  const determinant = xx * ones - x1 * x1;
  const step = {
    slope: (x1 * byIntercept - ones * bySlope) / determinant,
    intercept: (x1 * bySlope - xx * byIntercept) / determinant,
  };
  return { loss, step };
}

/** Platt scaling: the most probable fit, given the outcomes and a prior at no change. `from` only saves steps. */
export function fitPlatt(history: Scored[], from = NO_CHANGE): Fit {
  const points = history.map(({ probability, outcome }) => ({ x: logOdds(bounded(probability)), outcome }));
  let fit = from;
  let { loss, step } = lookFrom(fit, points);
  for (let left = MAX_STEPS; left > 0 && Math.hypot(step.slope, step.intercept) > TOLERANCE; left--) {
    const tried = { slope: fit.slope + step.slope, intercept: fit.intercept + step.intercept };
    const there = lookFrom(tried, points);
    // A whole step overshoots where sure forecasts were wrong.
    if (there.loss <= loss) [fit, loss, step] = [tried, there.loss, there.step];
    else step = { slope: step.slope / 2, intercept: step.intercept / 2 };
  }
  return fit;
}
