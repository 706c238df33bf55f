import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@/db/database';
import { outageIn } from '@/db/outage';
import { CANCELLED, carryOut } from '@/lib/agent/run';
import type { Agent } from '@/lib/agent/scope';
import { applyEvent, emptySession, nextRun } from '@/lib/agent/session-state';
import { report } from '@/lib/base/errors';
import { acquireLease } from '@/lib/log/lease';
import { LeaseLost, newReader } from '@/lib/log/writer';
import type { Consumer } from '@/lib/queue/consumer';
import { announceWorker } from '@/lib/queue/presence';
import type { WakeUp } from '@/lib/queue/queue';

/** Any other failure is likely to come again, so it is not hurried. */
const RETRY_MS = { outage: 1000, other: 10_000 };

const MAX_REMEMBERED = 100;
const HOLD_BACK_SECONDS = 1;

function unread() {
  const session = emptySession();
  return { session, reader: newReader((event) => applyEvent(session, event)) };
}

/** While a server is down every lease lapses, also those of the workers that are well. */
async function restartedSince(db: Database, time: number): Promise<boolean> {
  if (db.kind === 'embedded') return false;
  return Boolean((await db.raw('select where pg_postmaster_start_time() > $1', [new Date(time)])).rowCount);
}

/** Gives the function that holds a session and does what its log says is next, until nothing is or `shutdown` fires. */
function createWake(agent: Agent, shutdown: AbortSignal) {
  const { db, bus, queue } = agent;
  /** The sessions last put to sleep, so that a turn reads only what is new and not the whole of a long log. */
  const remembered = new Map<string, ReturnType<typeof unread> & { edition?: number }>();

  /** `again` follows an outage of the database, which is no crash of the run's and does not count as one. */
  return async function wake(job: WakeUp, again: boolean): Promise<void> {
    const { sessionId } = job.data;
    const known = remembered.get(sessionId) ?? { ...unread(), edition: undefined };
    remembered.delete(sessionId);
    const { session, reader } = known;
    const log = await acquireLease(agent, sessionId, job.id, reader);
    if (!log) return void (await queue.finish(job));
    // A restore has replaced the tables, and with them the log that was read.
    if (known.edition && known.edition !== log.edition) return wake(job, again);
    known.edition = log.edition;

    const cutOff = nextRun(session);
    if (cutOff?.started && !cutOff.recovery.away && (again || (await restartedSince(db, cutOff.spent.lastEventAt)))) {
      cutOff.recovery.away = 'pause';
    }

    const takeInbox = async () => {
      await log.takeInbox();
      // A run that is cancelled while it waits its turn ends now. A child has no turn to wait.
      for (const { id, started, cancel } of session.runs.values()) {
        if (!started && id !== working && !session.isChild && cancel.signal.aborted)
          log.append({ runId: id, type: 'run.finished', data: CANCELLED });
      }
    };

    /** Sleeps if nothing is left to do, and passes on what cannot be done now. False if there is more to do here. */
    const letGo = () =>
      log.whileLocked(async () => {
        const asleep = !nextRun(session) && (await log.sleepIfIdle());
        if (!asleep && !shutdown.aborted && !heldBack) return false;
        if (!asleep) await queue.reissue(sessionId, heldBack ? HOLD_BACK_SECONDS : 0);
        await queue.finish(job);
        return true;
      });

    let working: string | undefined;
    let heldBack: boolean | undefined;
    const unsubscribe = bus.subscribe(sessionId, ({ kind }) => {
      if (kind === 'inbox' || kind === 'gap') takeInbox().catch(log.lose);
    });
    try {
      do {
        await takeInbox();
        for (let run = nextRun(session); run && !shutdown.aborted; run = nextRun(session)) {
          working = run.id;
          heldBack = await agent.roles[run.request.role]?.holdsBack?.(agent, run, log.ownerId);
          if (heldBack) break;
          await carryOut(agent, session, run, log, shutdown);
        }
      } while (!(await letGo()));
    } finally {
      unsubscribe();
    }
    if (!session.isChild || session.runs.size) remembered.set(sessionId, known);
    for (const oldest of remembered.keys()) if (remembered.size > MAX_REMEMBERED) remembered.delete(oldest);
  };
}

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
        if (error instanceof LeaseLost) throw error;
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
