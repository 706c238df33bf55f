import { and, eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { cut } from '@/lib/text';
import { type Cursor, rowsSince, type Sighting } from './sighting';

const REPORT_LENGTH = 2000;

export const childEvent = z.strictObject({ type: z.literal('child') });

/** Only the subagents of a person's runs count. A trigger's own would fire it again without end. */
export async function childReports(db: Database, ownerId: string, before: Cursor | null): Promise<Sighting> {
  const { id, status, answer, error, finishedAt, role, origin } = runs;
  const { memo, rows } = await rowsSince(before, (from) =>
    db
      .select({ id, status, answer, error, at: finishedAt })
      .from(runs)
      .where(and(eq(runs.ownerId, ownerId), eq(role, 'subagent'), eq(origin, 'person'), gt(finishedAt, from))),
  );
  const reports = rows.filter(({ status }) => status !== 'cancelled');
  const news = reports.map(
    ({ status, answer, error }) => `A subagent ${status}: ${cut(error?.message ?? answer ?? '', REPORT_LENGTH)}`,
  );
  return { memo, news, outsideText: true, quotes: reports.map(({ id }) => id) };
}
