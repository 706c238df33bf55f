import { isOver } from '@/lib/agent/run-state';
import { RunFailure, type Scope } from '@/lib/agent/scope';

export const ABANDONED = 'abandoned';

/** A hook. A trigger's run resumes after a crash like any other, unless its deadline has passed meanwhile. */
export function abandonLate({ run }: Scope): void {
  const { origin, deadline } = run.request;
  if (origin !== 'trigger' || !deadline || isOver(run) || Date.now() < Date.parse(deadline)) return;
  throw new RunFailure(ABANDONED, 'This run was held up for so long that it was abandoned.');
}
