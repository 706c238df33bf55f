// A batch is a list of items that each take some runs, a few at a time: a backtest's questions, an experiment's trials.
import { eq } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Database } from '@/db/database';
import type { Job } from './queue';

type Row = { id: string; status: 'running' | 'completed' | 'cancelled' | 'failed' };

type Table<Batch extends Row> = PgTable & { id: PgColumn; $inferSelect: Batch };

/** Does `work` in a transaction in which nobody else moves or changes the batch. Does nothing if that is gone. */
export function withBatch<Batch extends Row, Value>(
  db: Database,
  table: Table<Batch>,
  id: string,
  work: (batch: Batch) => Promise<Value>,
): Promise<Value | undefined> {
  return db.transaction(async () => {
    const [batch] = await db
      .select()
      .from(table as PgTable)
      .where(eq(table.id, id))
      .for('no key update');
    return batch && work(batch as Batch);
  });
}

type Kind<Batch extends Row, Item> = Pick<Job, 'follows'> & {
  table: Table<Batch>;
  /** Those that are running, or still have items under way. */
  open(): Promise<Batch[]>;
  concurrency(batch: Batch): number;
  started(batch: Batch): Promise<Item[]>;
  /** The first few that have not begun. */
  waiting(batch: Batch): Promise<Item[]>;
  /** Gives the function that takes an item as far as it goes, and says whether it then waits for a run. */
  stepper(batch: Batch, signal: AbortSignal): (item: Item) => Promise<boolean>;
  /** The errors that stop a batch until a person resumes it. After any other the job is tried again. */
  stopsAt(error: unknown): error is Error;
  stop(batch: Batch, error: Error): Promise<unknown>;
  /** When to look again, though no run has ended. */
  nextDeadline?(): Promise<Date | undefined>;
};

export function batchJob<Batch extends Row, Item>(db: Database, kind: Kind<Batch, Item>): Job {
  const { table, follows } = kind;

  const whileRunning = ({ id }: Batch, work: (batch: Batch) => Promise<unknown>) =>
    withBatch(db, table, id, async (batch) => batch.status === 'running' && work(batch));

  /** It looks again under the lock, since a resume may have put items back. */
  async function complete(batch: Batch) {
    if ((await kind.started(batch)).length || (await kind.waiting(batch)).length) return;
    await db
      .update(table as PgTable)
      .set({ status: 'completed' })
      .where(eq(table.id, batch.id));
  }

  /** True if more can be done without waiting for a run. */
  async function advance(batch: Batch, signal: AbortSignal): Promise<boolean> {
    const step = kind.stepper(batch, signal);
    let busy = 0;
    for (const item of await kind.started(batch)) busy += Number(await step(item));
    if (batch.status !== 'running') return false;
    const waiting = await kind.waiting(batch);
    for (const item of waiting) {
      if (busy < kind.concurrency(batch) && !signal.aborted) busy += Number(await step(item));
    }
    if (!busy && !waiting.length) await whileRunning(batch, complete);
    return !busy && waiting.length > 0;
  }

  return {
    queue: 'tasks',
    follows,
    /** The batches take turns, and one that breaks holds up no other. */
    async run(signal) {
      const broken = new Map<string, unknown>();
      for (let more = true; more && !signal.aborted; ) {
        more = false;
        for (const batch of (await kind.open()).filter(({ id }) => !broken.has(id))) {
          try {
            more = (await advance(batch, signal)) || more;
          } catch (error) {
            if (signal.aborted || !kind.stopsAt(error)) broken.set(batch.id, error);
            else await whileRunning(batch, () => kind.stop(batch, error));
          }
        }
      }
      for (const error of broken.values()) throw error;
      return kind.nextDeadline?.();
    },
  };
}
