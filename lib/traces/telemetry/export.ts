// Sends each ended tree to an OpenTelemetry collector. The database remembers which have gone, so nothing waits in memory.
import { addAbortListener } from 'node:events';
import type { Database } from '@/db/database';
import type { Settings } from '@/lib/base/settings';
import type { Job } from '@/lib/queue/queue';

export type Telemetry = NonNullable<Settings['telemetry']>;

const GATHER_MS = 1000;
const BATCH = 200;
/** How long a stopping worker waits to hear that the tree in hand has arrived. */
const GRACE_MS = 2000;

// A tree that was refused goes behind the others, so that it holds up none of them.
const NEXT = `
  select id from runs root
  where export_due_at is not null and parent_id is null and finished_at is not null
    and not exists (select from runs where root_id = root.id and parent_id is not null and finished_at is null)
  order by export_due_at, finished_at desc limit $1`;

/** Sends the trees that have yet to go, newest first. It stops at a failure. */
export async function exportDue(db: Database, send: (rootId: string) => Promise<void>, signal?: AbortSignal) {
  for (;;) {
    const { rows } = await db.raw<{ id: string }>(NEXT, [BATCH]);
    for (const { id } of rows) {
      signal?.throwIfAborted();
      await send(id).catch(async (error) => {
        await db.raw('update runs set export_due_at = now() where id = $1', [id]);
        throw error;
      });
      await db.raw('update runs set export_due_at = null where id = $1', [id]);
    }
    if (rows.length < BATCH) return;
  }
}

/** Gives up on `sending` soon after the signal, since the exporter cannot be told to. */
function withGrace(sending: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const listening = addAbortListener(signal, () => setTimeout(reject, GRACE_MS, signal.reason).unref());
    sending.then(resolve, reject).finally(() => listening[Symbol.dispose]());
  });
}

export function exportJob(db: Database, telemetry: Telemetry): Job {
  let sender: Promise<(rootId: string) => Promise<void>> | undefined;
  return {
    follows: "run.status <> 'waiting'",
    delayMs: GATHER_MS,
    async run(signal) {
      sender ??= import('./collector').then(({ treeSender }) => treeSender(db, telemetry));
      const send = await sender;
      await exportDue(db, (id) => withGrace(send(id), signal), signal);
    },
  };
}
