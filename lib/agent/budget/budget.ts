import { isOver } from '../run-state';
import type { Scope } from '../scope';
import { wrapUp } from './wrap-up';

export type Budget = { steps: number; tokens: number; cost: number; seconds: number };

/** A hook that wraps a run up once it has spent any part of its budget. */
export const keepWithin =
  (budget: Budget) =>
  (scope: Scope): void => {
    const { run } = scope;
    if (isOver(run) || run.wrapUp) return;
    const { steps, tokens, cost, ms } = run.spent;
    const reached =
      (steps >= budget.steps && 'step') ||
      (tokens >= budget.tokens && 'token') ||
      (cost >= budget.cost && 'cost') ||
      (ms >= budget.seconds * 1000 && 'time');
    if (reached) wrapUp(scope, 'budget', `The ${reached} limit of this run is reached.`);
  };
