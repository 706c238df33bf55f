import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { outageIn } from '@/db/outage';
import type { Agent } from '@/lib/agent/scope';
import { report } from '@/lib/errors';
import { JOBS } from '@/lib/log/bus';
import { openMailbox } from '@/lib/log/mailbox';
import { HoldLost } from '@/lib/log/writer';
import { expireApprovals } from '@/lib/sessions/approvals';
import { announceWorker } from './presence';
import type { WakeUp } from './queue';
import { repeat } from './repeat';
import { createWake } from './wake';

const BATCH = 20;
const POLL_MS = 1000;
const HEARTBEAT_MS = 3000;
const EXPIRY_MS = 60_000;
/** Any other failure is likely to come again, so it is not hurried. */
const RETRY_MS = { outage: 1000, other: 10_000 };

/** Works on many sessions side by side. pg-boss's own workers each poll for one job, which does not scale to that. */
export async function startWorker(agent: Agent, maxSessions: number) {
  const { db, bus, queue } = agent;
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const wake = createWake(agent, shutdown.signal);
  const active = new Map<WakeUp, Promise<void>>();

  if (db.kind === 'embedded') {
    // This process has the lock, so whoever had these sessions is dead, and there is no heartbeat to wait out.
    const { rows } = await db.raw<{ id: string }>('select id from sessions where job_id is not null');
    for (const { id } of rows) await queue.reissue(id);
  }

  /** Keeps the job through an outage of the database, unless it has gone to another worker meanwhile. */
  async function seeThrough(job: WakeUp) {
    for (let tries = 0; ; tries++) {
      try {
        if (tries && !(await queue.heartbeat([job])).affected) return;
        return await wake(job, tries > 0);
      } catch (error) {
        if (error instanceof HoldLost) throw error;
        const outage = outageIn(error);
        // Once a minute is enough for the output of a worker that holds hundreds.
        if (!outage || tries % 60 === 0) report('work on a session', error);
        await sleep(RETRY_MS[outage ? 'outage' : 'other'], undefined, { signal: shutdown.signal });
        if (!outage) throw error;
      }
    }
  }

  async function handle(job: WakeUp) {
    try {
      await seeThrough(job);
    } catch {
      // If this fails too, the missing heartbeat brings the job back.
      await queue.giveBack(job).catch(() => {});
    } finally {
      active.delete(job);
      if (active.size === maxSessions - 1) bus.publish(JOBS, { kind: 'job' });
    }
  }

  async function fetchJobs() {
    const mailbox = openMailbox(bus, JOBS, shutdown.signal);
    while (!shutdown.signal.aborted) {
      const room = Math.min(BATCH, maxSessions - active.size);
      const jobs = room ? await queue.fetch(room).catch(reportAs('fetching jobs')) : [];
      for (const job of jobs) active.set(job, handle(job));
      if (!room || jobs.length < room) await mailbox.take(POLL_MS);
    }
    mailbox.close();
  }

  async function heartbeat() {
    const jobs = [...active.keys()];
    if (!jobs.length) return;
    await queue.heartbeat(jobs);
    // A sender that died right after its commit sent no signal.
    const { rows } = await db.raw<{ id: string }>(
      'select distinct session_id as id from inbox where session_id = any($1)',
      [jobs.map((job) => job.data.sessionId)],
    );
    for (const { id } of rows) bus.publish(id, { kind: 'inbox' });
  }

  const withdraw = await announceWorker(db, maxSessions, () => active.size);
  const fetching = fetchJobs();
  const beating = setInterval(() => heartbeat().catch(reportAs('the heartbeat')), HEARTBEAT_MS);
  const stopExpiring = repeat('expiring approvals', EXPIRY_MS, () => expireApprovals(agent));

  return {
    /** Pauses the runs in hand and passes their sessions on. */
    async stop() {
      shutdown.abort();
      await stopExpiring();
      await fetching;
      await Promise.all(active.values());
      clearInterval(beating);
      await withdraw().catch(reportAs('withdrawing the worker'));
    },
  };
}

const reportAs = (doing: string) => (error: unknown) => {
  report(doing, error);
  return [];
};
