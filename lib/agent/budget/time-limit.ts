import { awakeTimeout, onWake } from '@/lib/base/clock';
import type { Lease } from '@/lib/log/lease';
import type { RunState } from '../run-state';

/** What a run has past its time limit in which to wrap up. */
const graceMs = (limitMs: number) => Math.max(3000, limitMs / 10);

/**
 * Times a run while a worker has it. `overtime` fires at the tree's limit, when only a wrap-up may go on, and `deadline`
 * when the run is stopped whatever it is doing. The caller aborts `overtime` for its other causes too.
 */
export function startClock(run: RunState, log: Lease, maxSeconds: number) {
  const [overtime, deadline] = [new AbortController(), new AbortController()];
  const limitMs = maxSeconds * 1000;
  const { ms } = run.spent;
  // A parent whose children used up the time still gets its own wrap-up.
  const endsAtMs = Math.min(Math.max(limitMs, ms) + graceMs(limitMs), run.request.inherits?.endsAtMs ?? Infinity);
  if (endsAtMs <= ms) deadline.abort();
  const stops = [
    awakeTimeout(() => overtime.abort(), Math.max(0, limitMs - ms)),
    awakeTimeout(() => deadline.abort(), Math.max(0, endsAtMs - ms)),
    onWake((sleptMs) => {
      if (run.started && !run.recovery.away) log.append({ runId: run.id, type: 'run.slept', data: { ms: sleptMs } });
    }),
  ];
  function stop() {
    for (const one of stops) one();
  }
  return { overtime, deadline: deadline.signal, stop };
}

export type Clock = ReturnType<typeof startClock>;
