import type { Database } from './database';

/** Waits until no other transaction is at this user's `subject`, and keeps the others out until this one ends. */
export async function advisoryLock(db: Database, subject: string, ownerId: string): Promise<void> {
  await db.raw('select pg_advisory_xact_lock(hashtext($1), hashtext($2))', [subject, ownerId]);
}
