import { setTimeout as sleep } from 'node:timers/promises';
import { outageIn } from '@/db/outage';
import type { Agent } from '@/lib/agent/scope';
import { report } from '@/lib/errors';
import { HoldLost } from '@/lib/log/writer';
import type { Consumer } from '@/lib/queue/consumer';
import { announceWorker } from '@/lib/queue/presence';
import type { WakeUp } from '@/lib/queue/queue';
import { createWake } from './wake';

/** Any other failure is likely to come again, so it is not hurried. */
const RETRY_MS = { outage: 1000, other: 10_000 };

/** Works on many sessions side by side, until the consumer stops. Gives the function that withdraws the worker. */
export async function startWorker(agent: Agent, { consume, signal }: Consumer, capacity: number) {
  const { db, bus, queue } = agent;
  const wake = createWake(agent, signal);

  if (db.kind === 'embedded') {
    // This process has the lock, so whoever had these sessions is dead, and there is no heartbeat to wait out.
    const { rows } = await db.raw<{ id: string }>('select id from sessions where job_id is not null');
    for (const { id } of rows) await queue.reissue(id);
  }

  /** Keeps the job through an outage of the database, unless it has gone to another worker meanwhile. */
  async function handle(job: WakeUp) {
    for (let tries = 0; ; tries++) {
      try {
        if (tries && !(await queue.heartbeat('wake', [job])).affected) return;
        return await wake(job, tries > 0);
      } catch (error) {
        if (error instanceof HoldLost) throw error;
        const outage = outageIn(error);
        // Once a minute is enough for the output of a worker that holds hundreds.
        if (!outage || tries % 60 === 0) report('work on a session', error);
        await sleep(RETRY_MS[outage ? 'outage' : 'other'], undefined, { signal });
        if (!outage) throw error;
      }
    }
  }

  /** A sender that died right after its commit sent no signal. */
  async function onHeartbeat(jobs: WakeUp[]) {
    const { rows } = await db.raw<{ id: string }>(
      'select distinct session_id as id from inbox where session_id = any($1)',
      [jobs.map((job) => job.data.sessionId)],
    );
    for (const { id } of rows) bus.publish(id, { kind: 'inbox' });
  }

  return announceWorker(db, capacity, consume('wake', { capacity, handle, onHeartbeat }));
}
