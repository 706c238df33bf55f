import { deliver } from '@/lib/agent/inbox';
import type { RunRow } from '@/lib/log/events';
import type { Backend } from '@/lib/queue/queue';

/** Asks the run's worker to stop it. A run that has ended is left as it is. */
export async function cancelRun(backend: Backend, run: RunRow): Promise<void> {
  if (run.finishedAt) return;
  await deliver(backend, run.ownerId, run.sessionId, { runId: run.id, type: 'cancel.requested', data: {} });
}
