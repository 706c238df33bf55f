import type { Database } from '@/db/database';
import { repeat } from '@/lib/jobs/repeat';

const EVERY_MS = 10 * 60_000;

/** The embedded database has no background processes, so nothing else frees dead rows or trims the write-ahead log. */
export const startUpkeep = (db: Database) =>
  repeat('tidying the database', EVERY_MS, async () => {
    if (db.kind !== 'embedded') return;
    await db.raw('vacuum (analyze)');
    await db.raw('checkpoint');
  });
