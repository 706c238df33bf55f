// A page's runs, read without the query builder, which takes longer to map 50 rows than Postgres takes to find them.
import { getTableColumns } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { CHILDREN, type StoredRun } from '@/lib/log/runs';
import { ownUsage, TREE_USAGE } from '@/lib/log/usage';

// The driver would make a day a time in the server's zone.
const COLUMNS = Object.entries(getTableColumns(runs)).map(
  ([name, { columnType }]) => `${toSnakeCase(name)}${columnType === 'PgDateString' ? '::text' : ''} as "${name}"`,
);

const NEWEST = `
  select ${COLUMNS}, ${CHILDREN} as children from runs where id = any($1) order by created_at desc, id desc limit $2`;

const USAGES = `select id, ${TREE_USAGE} as usage from runs where id = any($1)`;

/** The newest `count` of these runs. Most have no children, and so no tree to sum. */
export async function readRuns(db: Database, ids: string[], count: number): Promise<StoredRun[]> {
  const { rows } = await db.raw<StoredRun>(NEWEST, [ids, count]);
  const parents = rows.filter(({ children }) => children.length).map(({ id }) => id);
  const trees = parents.length ? (await db.raw<Pick<StoredRun, 'id' | 'usage'>>(USAGES, [parents])).rows : [];
  for (const run of rows) run.usage = trees.find(({ id }) => id === run.id)?.usage ?? ownUsage(run);
  return rows;
}
