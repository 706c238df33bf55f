import type { Store } from './bus';
import type { LogEvent, NewEvent } from './events';
import { runSummaries } from './run-summary';
import { type Batch, toStoredJson, writeBatch } from './write';

export type Fence = { sessionId: string; epoch: number };

/** Another worker holds the session now, or it was deleted. */
export class HoldLost extends Error {}

/**
 * Appends to one session. An event gets its place at once, and is committed in order together with its neighbours.
 * After any failure memory is ahead of the log, so `lost` fires and nothing more is written.
 */
export function openWriter({ db, bus }: Store, fence: Fence, past: LogEvent[], onEvent: (event: LogEvent) => void) {
  const { summarize, isUnfinished } = runSummaries();
  const lost = new AbortController();
  const pending: Batch[] = [];
  let seq = past.at(-1)?.seq ?? 0;
  let turn: Promise<unknown> = Promise.resolve();

  for (const event of past) {
    summarize(event);
    onEvent(event);
  }

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = turn.then(work);
    turn = result.catch(() => {});
    return result;
  }

  async function writePending() {
    lost.signal.throwIfAborted();
    try {
      for (const batch of pending.splice(0)) {
        if (!(await writeBatch(db, fence.sessionId, fence.epoch, batch))) throw new HoldLost();
        bus.publish(fence.sessionId, { kind: 'appended' });
        if (batch.summary.finishedAt) bus.publish(batch.runId, { kind: 'settled' });
      }
    } catch (error) {
      lost.abort(error);
      throw error;
    }
  }

  /** Resolves once everything appended so far is on disk. */
  const flush = () => inTurn(writePending);

  function append({ runId, type, data }: NewEvent, inboxId?: number): LogEvent {
    const json = toStoredJson({ seq: seq + 1, runId, type, at: new Date().toISOString(), data });
    // Parsed back, so that memory holds exactly what the next worker would read.
    const event: LogEvent = JSON.parse(json);
    const summary = summarize(event);
    seq = event.seq;

    if (!pending.length) setImmediate(() => flush().catch(() => {}));
    let batch = pending.at(-1);
    if (batch?.runId !== runId) {
      batch = { runId, events: [], inboxIds: [], summary, summaryDue: false };
      pending.push(batch);
    }
    batch.events.push(json);
    if (inboxId) batch.inboxIds.push(inboxId);
    batch.summary = summary;
    batch.summaryDue ||= type.startsWith('run.') || Boolean(inboxId) || type === 'model.responded';

    onEvent(event);
    return event;
  }

  /** Commits what `work` writes to the database together with the event that it gives, or neither. */
  function commitWith(work: () => Promise<NewEvent>): Promise<void> {
    return inTurn(async () => {
      let appended = false;
      try {
        await db.transaction(async () => {
          append(await work());
          appended = true;
          await writePending();
        });
      } catch (error) {
        if (appended) lost.abort(error);
        throw error;
      }
    });
  }

  return { append, flush, commitWith, isUnfinished, lost: lost.signal, lose: (cause: unknown) => lost.abort(cause) };
}

export type Writer = ReturnType<typeof openWriter>;
