import type { Database } from '@/db/database';
import { audit } from '@/db/schema/guardrails';

export type AuditEntry = Omit<typeof audit.$inferInsert, 'id' | 'at'>;

/** Call it inside the transaction that makes the change. `action` is `thing.verb`, such as `memory.edited`. */
export async function recordAudit(db: Database, entry: AuditEntry): Promise<void> {
  await db.insert(audit).values(entry);
}
