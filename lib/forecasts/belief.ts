import { mean } from '@/lib/finance/analytics/statistics';

/** Certainty has no log-odds, though an import, a market or a model of prices may state it. */
export const bounded = (probability: number) => Math.min(0.999, Math.max(0.001, probability));

export const logOdds = (probability: number) => Math.log(probability / (1 - probability));

export const fromLogOdds = (value: number) => 1 / (1 + Math.exp(-value));

/** Bayes' rule: the belief after each piece of evidence in turn. */
export function beliefsAfter(prior: number, likelihoodRatios: number[]): number[] {
  let belief = logOdds(prior);
  return likelihoodRatios.map((ratio) => {
    belief += Math.log(ratio);
    return fromLogOdds(belief);
  });
}

/** The mean in log-odds. It is not pushed outward, since forecasters that share a model share their errors. */
export const pooled = (probabilities: number[]): number => fromLogOdds(mean(probabilities.map(logOdds)));
