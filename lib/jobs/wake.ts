import { type Agent, CANCELLED, carryOut } from '@/lib/agent/run';
import { applyEvent, emptySession } from '@/lib/agent/session-state';
import { takeHold } from '@/lib/log/hold';
import type { Backend, WakeUp } from './queue';

/** Holds a session and does what its log says is next, until there is nothing left or `shutdown` fires. */
export async function wake(backend: Backend, agent: Agent, job: WakeUp, shutdown: AbortSignal): Promise<void> {
  const { bus, queue } = backend;
  const { sessionId } = job.data;
  const session = emptySession();
  const log = await takeHold(backend, sessionId, job.id, (event) => applyEvent(session, event));
  if (!log) return void (await queue.finish(job));

  const takeInbox = async () => {
    await log.takeInbox();
    // A run that is cancelled while it waits its turn ends now.
    for (const { id, started, cancel } of session.runs.values()) {
      if (!started && cancel.signal.aborted) log.append({ runId: id, type: 'run.finished', data: CANCELLED });
    }
  };

  /** Sleeps if nothing is left to do, and at shutdown passes on what is. False if there is more to do here. */
  const letGo = () =>
    log.whileLocked(async () => {
      const asleep = !session.runs.size && (await log.sleepIfIdle());
      if (!asleep && !shutdown.aborted) return false;
      if (!asleep) await queue.reissue(sessionId);
      await queue.finish(job);
      return true;
    });

  const unsubscribe = bus.subscribe(sessionId, ({ kind }) => {
    if (kind === 'inbox' || kind === 'gap') takeInbox().catch(log.lose);
  });
  try {
    do {
      await takeInbox();
      // A Map's iterator also visits the runs that are queued meanwhile.
      for (const run of session.runs.values()) {
        if (!shutdown.aborted) await carryOut(agent, session, run, log, shutdown);
      }
    } while (!(await letGo()));
  } finally {
    unsubscribe();
  }
}
