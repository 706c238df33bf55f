// Sends each ended tree to an OpenTelemetry collector. The database remembers which have gone, so nothing waits in memory.
import { addAbortListener } from 'node:events';
import type { Database } from '@/db/database';
import { repeat } from '@/lib/jobs/repeat';
import type { Settings } from '@/lib/settings';

export type Telemetry = NonNullable<Settings['telemetry']>;

const EVERY_MS = 1000;
const AFTER_FAILURE_MS = 15_000;
/** How long a stopping worker waits to hear that the tree in hand has arrived. */
const GRACE_MS = 2000;

// The claim is a time and not a lock, so no transaction waits on the network and a dead worker's claim runs out.
const CLAIM = `
  update runs set export_due_at = now() + interval '2 minutes' where id = (
    select id from runs root
    where export_due_at is not null and parent_id is null and finished_at is not null and export_due_at <= now()
      and not exists (select from runs where root_id = root.id and parent_id is not null and finished_at is null)
    order by finished_at desc limit 1 for no key update skip locked)
  returning id`;

/** Sends the trees that are due, newest first. It stops at a failure, and that tree's turn comes again a little later. */
export async function exportDue(db: Database, send: (rootId: string) => Promise<void>, signal?: AbortSignal) {
  while (!signal?.aborted) {
    const [root] = (await db.raw<{ id: string }>(CLAIM)).rows;
    if (!root) return;
    try {
      await send(root.id);
    } catch (error) {
      // Longer than the pause after a failure, so that a tree which is always refused does not hold up the older ones.
      await db.raw("update runs set export_due_at = now() + interval '1 minute' where id = $1", [root.id]);
      throw error;
    }
    await db.raw('update runs set export_due_at = null where id = $1', [root.id]);
  }
}

/** Gives up on `sending` soon after the signal, since the exporter cannot be told to. */
function withGrace(sending: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const listening = addAbortListener(signal, () => setTimeout(reject, GRACE_MS, signal.reason).unref());
    sending.then(resolve, reject).finally(() => listening[Symbol.dispose]());
  });
}

export function keepExporting(db: Database, telemetry: Telemetry) {
  const loading = import('./collector').then(({ treeSender }) => treeSender(db, telemetry));
  let restsUntil = 0;
  return repeat('sending traces to the collector', EVERY_MS, async (signal) => {
    if (Date.now() < restsUntil) return;
    const send = await loading;
    try {
      await exportDue(db, (id) => withGrace(send(id), signal), signal);
    } catch (error) {
      restsUntil = Date.now() + AFTER_FAILURE_MS;
      throw error;
    }
  });
}
