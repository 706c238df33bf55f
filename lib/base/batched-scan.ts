import { and, desc, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Database } from '@/db/database';
import { olderThan, type Position } from './paging';

const BATCH_ROWS = 5000;

/** Rows in the order of an index on `time` and `id`, whose leading columns `among` fixes. */
type Walk = { time: PgColumn; id: PgColumn; among?: SQL; cursor?: Position };

/**
 * The newest `count` matches of a search that no index serves. `find` gets one batch of the rows at a time, so that
 * the embedded database stores the steps of runs between them.
 */
export async function scanInBatches<Row>(
  db: Database,
  { time, id, among, cursor }: Walk,
  count: number,
  find: (batch: SQL | undefined) => PromiseLike<Row[]>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (let from = cursor; rows.length < count; ) {
    const [end] = await db
      .select({ time: sql`${time}`.mapWith((text: string) => new Date(text)), id: sql<string>`${id}` })
      .from(time.table)
      .where(and(among, olderThan(from, time, id)))
      .orderBy(desc(time), desc(id))
      .offset(BATCH_ROWS)
      .limit(1);
    const to: Position | undefined = end && [end.time.toISOString(), end.id];
    const throughEnd = to && sql`(${time}, ${id}) >= (${to[0]}::timestamptz, ${to[1]}::uuid)`;
    rows.push(...(await find(and(olderThan(from, time, id), throughEnd))));
    if (!to) break;
    from = to;
  }
  return rows.slice(0, count);
}
