import { isOver } from '@/lib/agent/run-state';
import { RunFailure, type Scope } from '@/lib/agent/scope';
import { problem } from '@/lib/errors';

export const ABANDONED = 'abandoned';

declare module '@/lib/log/events' {
  interface RunOptions {
    /** After this time a trigger's run is abandoned. */
    deadline?: string;
  }
}

/** A hook. A trigger's run resumes after a crash like any other, unless its deadline has passed meanwhile. */
export function abandonLate({ run }: Scope): void {
  const { deadline } = run.options;
  if (run.request.origin !== 'trigger' || !deadline || isOver(run) || Date.now() < Date.parse(deadline)) return;
  throw new RunFailure(ABANDONED, problem('run_abandoned'));
}
