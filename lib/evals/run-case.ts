import type { LogEvent } from '@/lib/log/events';
import type { Run } from '@/lib/log/runs';
import type { Page } from '@/lib/paging';
import type { Case } from './case';
import { failuresOf } from './checks';

/** Calls a route below `/api/v1`. */
export type Api = <Answer>(path: string, init?: RequestInit) => Promise<Answer>;

export type Trial = { api: Api; model?: string; timeoutSeconds: number; stop: AbortSignal };

export type CaseResult = {
  name: string;
  /** `stopped` is a case that was interrupted or never begun, and so was not judged. */
  status: 'passed' | 'failed' | 'stopped';
  failures: string[];
  /** One for each turn, up to the first that failed. */
  runs: Run[];
  seconds: number;
};

const CANCEL_WAIT_SECONDS = 5;

/** Waits for the run's end. If the signal fires first, the run is cancelled. */
async function finish(api: Api, id: string, signal: AbortSignal): Promise<Run> {
  try {
    for (;;) {
      const run = await api<Run>(`/runs/${id}?wait=60`, { signal });
      if (run.finishedAt) return run;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    await api(`/runs/${id}/cancel`, { method: 'POST' });
    return api<Run>(`/runs/${id}?wait=${CANCEL_WAIT_SECONDS}`);
  }
}

async function eventsOf(api: Api, id: string, cursor = '0'): Promise<LogEvent[]> {
  const { items, next } = await api<Page<LogEvent>>(`/runs/${id}/events?limit=500&cursor=${cursor}`);
  return next ? [...items, ...(await eventsOf(api, id, next))] : items;
}

/** Sends the case's turns to one new session. A turn that fails ends the case, since the later ones build on it. */
export async function runCase({ name, data, tools, turns }: Case, trial: Trial): Promise<CaseResult> {
  const { api, model, timeoutSeconds, stop } = trial;
  const began = performance.now();
  const runs: Run[] = [];
  const result = (status: CaseResult['status'], failures: string[] = []) => {
    return { name, status, failures, runs, seconds: Math.round(performance.now() - began) / 1000 };
  };

  for (const { ask, schema, expect } of turns) {
    if (stop.aborted) return result('stopped');
    const body = JSON.stringify({ message: ask, sessionId: runs[0]?.sessionId, schema, model, data, tools });
    // Never aborted: a run whose id did not come back could not be cancelled.
    const { id } = await api<{ id: string }>('/evals/runs', { method: 'POST', body });
    const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const run = await finish(api, id, AbortSignal.any([stop, timeout]));
    runs.push(run);
    if (stop.aborted) return result('stopped');
    const failures = timeout.aborted
      ? [`The run did not end within ${timeoutSeconds} s, and was cancelled.`]
      : failuresOf(expect, run, await eventsOf(api, id));
    const turn = turns.length > 1 ? `Turn ${runs.length}: ` : '';
    if (failures.length)
      return result(
        'failed',
        failures.map((failure) => turn + failure),
      );
  }
  return result('passed');
}
