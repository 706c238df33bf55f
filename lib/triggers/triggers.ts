import type { Jobs } from '@/lib/queue/queue';
import { checkEvents, checkReports, correctTimes, fireSchedules } from './due';
import { editsWith } from './edit';
import type { Parts } from './parts';
import { pruneOccurrences } from './results';
import { scheduleTool } from './schedule-tool';
import { settleOccurrences } from './settle';
import { receiveWebhook } from './webhook';

const HOUR_MS = 3_600_000;

export function createTriggers(parts: Parts) {
  /** Apart, so that a slow source holds up no schedule. */
  const jobs: Jobs = {
    'triggers.fire': { everyMs: HOUR_MS, run: (signal) => fireSchedules(parts, signal) },
    'triggers.check': { everyMs: HOUR_MS, run: (signal) => checkEvents(parts, signal) },
    'triggers.settle': {
      follows: "run.origin = 'trigger' and run.parent_id is null",
      run: () => settleOccurrences(parts),
    },
    'triggers.reports': {
      follows: `run.role = 'subagent' and run.origin = 'person'
        and exists (select from triggers where owner_id = run.owner_id and event ->> 'type' = 'child')`,
      run: () => checkReports(parts),
    },
    'triggers.correct': { everyMs: HOUR_MS, run: () => correctTimes(parts) },
    'triggers.prune': { everyMs: 24 * HOUR_MS, run: () => pruneOccurrences(parts.db) },
  };
  return {
    ...editsWith(parts),
    jobs,
    tool: scheduleTool(parts),
    receive: receiveWebhook.bind(null, parts),
    destinationsOf: parts.destinationsOf,
  };
}
