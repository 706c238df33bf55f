import { and, desc, eq, getTableColumns, ilike, or, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { users } from '@/db/schema/access';
import { audit } from '@/db/schema/guardrails';
import { runs } from '@/db/schema/log';
import { rule } from '@/i18n/problem';
import { scanInBatches } from '@/lib/base/batched-scan';
import { cursorAt, newestFirst, pageOf } from '@/lib/base/paging';
import { containing, searchText } from '@/lib/log/runs';

export const auditFilter = newestFirst.extend({
  action: z
    .string()
    .regex(/^[\w.]{1,100}$/, rule('not_action'))
    .optional(),
  by: z.enum(['person', 'agent', 'system']).optional(),
  runId: z.uuid().optional(),
  q: searchText,
});

/** Everyone's entries, for an admin. `hasTrace` is false once the run is deleted. */
export async function listAudit(db: Database, filter: z.output<typeof auditFilter>) {
  const { action, by, runId, q, cursor, limit } = filter;
  const find = (batch: SQL | undefined) =>
    db
      .select({ ...getTableColumns(audit), ownerName: users.name, hasTrace: sql<boolean>`${runs.id} is not null` })
      .from(audit)
      .innerJoin(users, eq(users.id, audit.ownerId))
      .leftJoin(runs, eq(runs.id, audit.runId))
      .where(
        and(
          action ? or(eq(audit.action, action), sql`starts_with(${audit.action}, ${`${action}.`})`) : undefined,
          by && eq(audit.by, by),
          runId ? eq(audit.runId, runId) : undefined,
          q ? ilike(audit.target, containing(q)) : undefined,
          batch,
        ),
      )
      .orderBy(desc(audit.at), desc(audit.id))
      .limit(limit + 1);
  const rows = await scanInBatches(db, { time: audit.at, id: audit.id, cursor }, limit + 1, find);
  return pageOf(rows, limit, (last) => cursorAt(last.at, last.id));
}

export type AuditItem = Awaited<ReturnType<typeof listAudit>>['items'][number];
