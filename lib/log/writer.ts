import { AsyncResource } from 'node:async_hooks';
import { checkForSleep } from '@/lib/base/clock';
import { JOBS, type Store } from './bus';
import { chargeOf, type LogEvent, type NewEvent, tokensOf } from './events';
import { runSummaries } from './run-summary';
import { type Batch, toStoredJson, writeBatch } from './write';

/** `followUps` is the SQL by which the queue's jobs commit with a run's end, or its wait for a person. */
export type WriterStore = Store & { queue: { followUps(): string | undefined } };

export type Fence = { sessionId: string; epoch: number };

/** Another worker holds the session now, or it was deleted. */
export class LeaseLost extends Error {}

// A delete locks the tree's root before any row of the tree. Whoever took them in the other order would deadlock with it.
const LOCK_TREE = `
  select from sessions where id = (select coalesce(root_id, id) from sessions where id = $1 and epoch = $2) for key share`;

/** A place in one session's log, with what has been folded up to there. The log only grows, so it never goes stale. */
export function newReader(onEvent: (event: LogEvent) => void) {
  const { summarize, isUnfinished } = runSummaries();
  let seq = 0;
  function read(event: LogEvent) {
    seq = event.seq;
    onEvent(event);
    return summarize(event);
  }
  return { read, isUnfinished, seq: () => seq };
}

export type Reader = ReturnType<typeof newReader>;

/**
 * Appends to one session. An event gets its place at once, and is committed in order together with its neighbours.
 * After any failure memory is ahead of the log, so `lost` fires and nothing more is written.
 */
export function openWriter({ db, bus, secrets, queue }: WriterStore, fence: Fence, reader: Reader) {
  const lost = new AbortController();
  const pending: Batch[] = [];
  let turn: Promise<unknown> = Promise.resolve();

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = turn.then(work);
    turn = result.catch(() => {});
    return result;
  }

  async function write(batches: Batch[]) {
    for (const batch of batches) {
      const { status } = batch.summary;
      const isSettled = status !== 'queued' && status !== 'running';
      const followUps = isSettled ? queue.followUps() : undefined;
      const written = await writeBatch(db, fence.sessionId, fence.epoch, batch, followUps);
      if (!written) throw new LeaseLost();
      bus.publish(fence.sessionId, { kind: 'appended' });
      if (isSettled) bus.publish(batch.runId, { kind: 'settled' });
      for (const job of written.jobs ?? []) bus.publish(JOBS, { kind: 'job', ...job });
    }
  }

  /** What was appended in one go is committed in one go, even where it belongs to several runs. */
  async function writePending() {
    lost.signal.throwIfAborted();
    const batches = pending.splice(0);
    try {
      await (batches.length > 1 ? db.transaction(() => write(batches)) : write(batches));
    } catch (error) {
      lost.abort(error);
      throw error;
    }
  }

  /** Resolves once everything appended so far is on disk. */
  const flush = () => inTurn(writePending);
  // Bound here, so that it never runs as part of a transaction that an append happened in.
  const flushSoon = AsyncResource.bind(() => setImmediate(() => flush().catch(() => {})));

  function append({ runId, type, data }: NewEvent, inboxId?: number): LogEvent {
    // A sleep goes on record before whatever follows it.
    checkForSleep();
    const json = secrets.redact(
      toStoredJson({ seq: reader.seq() + 1, runId, type, at: new Date().toISOString(), data }),
    );
    // Parsed back, so that memory holds exactly what the next worker would read.
    const event: LogEvent = JSON.parse(json);
    const summary = reader.read(event);
    const charge = chargeOf(event);

    if (!pending.length) flushSoon();
    let batch = pending.at(-1);
    if (batch?.runId !== runId) {
      batch = { runId, events: [], inboxIds: [], summary, summaryDue: false, cost: 0, unpricedTokens: 0 };
      pending.push(batch);
    }
    batch.events.push(json);
    if (inboxId) batch.inboxIds.push(inboxId);
    batch.summary = summary;
    batch.summaryDue ||= /^(run|approval|route|research)\./.test(type) || Boolean(inboxId || charge);
    batch.cost += charge?.cost ?? 0;
    if (charge?.cost === null) batch.unpricedTokens += tokensOf(charge);
    return event;
  }

  /** Commits what `work` writes to the database together with the events that it gives, or neither. */
  function commitWith(work: () => Promise<NewEvent | NewEvent[]>): Promise<void> {
    return inTurn(async () => {
      let appended = false;
      try {
        await db.transaction(async () => {
          if (!(await db.raw(LOCK_TREE, [fence.sessionId, fence.epoch])).rowCount) lost.abort(new LeaseLost());
          lost.signal.throwIfAborted();
          for (const event of [await work()].flat()) append(event);
          appended = true;
          await writePending();
        });
      } catch (error) {
        if (appended) lost.abort(error);
        throw error;
      }
    });
  }

  return { append, flush, commitWith, lost: lost.signal, lose: (cause: unknown) => lost.abort(cause) };
}
