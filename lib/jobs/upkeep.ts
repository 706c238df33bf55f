import type { Database } from '@/db/database';
import { report } from '@/lib/errors';

const EVERY_MS = 10 * 60_000;

/** The embedded database has no background processes, so nothing else frees dead rows or trims the write-ahead log. */
export function startUpkeep(db: Database): () => void {
  if (db.kind !== 'embedded') return () => {};
  async function tidy() {
    await db.raw('vacuum (analyze)');
    await db.raw('checkpoint');
  }
  const timer = setInterval(() => tidy().catch((error) => report('tidying the database', error)), EVERY_MS);
  return () => clearInterval(timer);
}
