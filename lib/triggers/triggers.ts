import type { Jobs } from '@/lib/queue/queue';
import type { TriggerBackend } from './backend';
import { checkEvents, checkReports, correctTimes, fireSchedules } from './due';
import { editsWith } from './edit';
import { pruneOccurrences } from './results';
import { scheduleTool } from './schedule-tool';
import { settleOccurrences } from './settle';
import { receiveWebhook } from './webhook';

const HOUR_MS = 3_600_000;

export function createTriggers(backend: TriggerBackend) {
  /** Apart, so that a slow source holds up no schedule. */
  const jobs: Jobs = {
    'triggers.fire': { everyMs: HOUR_MS, run: (signal) => fireSchedules(backend, signal) },
    'triggers.check': { everyMs: HOUR_MS, run: (signal) => checkEvents(backend, signal) },
    'triggers.settle': {
      follows: "run.origin = 'trigger' and run.parent_id is null",
      run: () => settleOccurrences(backend),
    },
    'triggers.reports': {
      follows: `run.role = 'subagent' and run.origin = 'person'
        and exists (select from triggers where owner_id = run.owner_id and event ->> 'type' = 'child')`,
      run: () => checkReports(backend),
    },
    'triggers.correct': { everyMs: HOUR_MS, run: () => correctTimes(backend) },
    'triggers.prune': { everyMs: 24 * HOUR_MS, run: () => pruneOccurrences(backend.db) },
  };
  return {
    ...editsWith(backend),
    jobs,
    tool: scheduleTool(backend),
    receive: receiveWebhook.bind(null, backend),
    destinationsOf: backend.destinationsOf,
  };
}
