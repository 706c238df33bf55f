import { repeat } from '@/lib/jobs/repeat';
import { sendResults } from './delivery';
import { checkEvents, fireSchedules } from './due';
import { editsWith } from './edit';
import type { Parts } from './parts';
import { pruneOccurrences } from './prune';
import { scheduleTool } from './schedule-tool';
import { settleOccurrences } from './settle';
import { receiveWebhook } from './webhook';

const TICK_MS = 2000;
const PRUNE_MS = 3_600_000;

export function createTriggers(parts: Parts) {
  /** Apart, so that a slow source or chat app holds up no schedule. Any number of workers may do them at once. */
  const duties = {
    fire: fireSchedules.bind(null, parts),
    check: checkEvents.bind(null, parts),
    settle: settleOccurrences.bind(null, parts),
    send: sendResults.bind(null, parts),
  };
  return {
    ...editsWith(parts),
    duties,
    tool: scheduleTool(parts),
    receive: receiveWebhook.bind(null, parts),
    destinationsOf: parts.channels.destinationsOf,
    startTimers: () => [
      ...Object.entries(duties).map(([name, duty]) => repeat(`triggers (${name})`, TICK_MS, duty)),
      repeat('pruning occurrences', PRUNE_MS, () => pruneOccurrences(parts.db), { atOnce: true }),
    ],
  };
}
