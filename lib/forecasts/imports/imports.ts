import { and, eq, lt, type SQL, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { pendingImports } from '@/db/schema/forecasts';
import { recordAudit } from '@/lib/access/audit';
import { AppError } from '@/lib/errors';
import { readerThreads } from '@/lib/tables/threads';
import type { readers } from './forecast-thread';
import type { ForecastOptions } from './options';
import { ADD, CHANGE, READ, REFIT, REMOVE } from './statements';

/** Longer than a file may take to be read. */
const ABANDONED_AFTER = sql`interval '2 minutes'`;
const ANALYZE_FROM = 5000;

const read = readerThreads<typeof readers>('forecast-thread');

type Claim = Pick<typeof pendingImports.$inferSelect, 'id' | 'ownerId' | 'source'>;

const busy = () => new AppError('conflict', 'import_under_way');

/** One short transaction, so that chats get their turn, and only while the source is still this upload's. */
function step<Result>(db: Database, { id }: Claim, work: () => Promise<Result>): Promise<Result> {
  return db.transaction(async () => {
    const { rowCount } = await db
      .update(pendingImports)
      .set({ touchedAt: sql`now()` })
      .where(eq(pendingImports.id, id));
    if (!rowCount) throw busy();
    return work();
  });
}

const release = (db: Database, { id }: Claim) => db.delete(pendingImports).where(eq(pendingImports.id, id));

/** Removes the rows of one upload, or with null the whole source, and gives up the claim. */
async function clear(db: Database, claim: Claim, importId: string | null): Promise<number> {
  for (let removed = 0; ; ) {
    const { rowCount } = await step(db, claim, () => db.raw(REMOVE, [claim.ownerId, claim.source, importId]));
    if (!rowCount) return release(db, claim).then(() => removed);
    removed += rowCount;
  }
}

/** Removes the hidden rows of uploads that were cut off. */
export async function clearAbandonedImports(db: Database, among?: SQL): Promise<void> {
  // No upload outlives the process that has the embedded database.
  const start = db.kind === 'embedded' ? sql`pg_postmaster_start_time()` : null;
  const isOld = lt(pendingImports.touchedAt, sql`greatest(now() - ${ABANDONED_AFTER}, ${start})`);
  const abandoned = await db.update(pendingImports).set({ touchedAt: sql`now()` }).where(and(among, isOld)).returning();
  for (const claim of abandoned) await clear(db, claim, claim.id);
}

/** Takes the source for one upload, after clearing what one that was cut off had left. */
async function claimSource(db: Database, ownerId: string, source: string): Promise<Claim> {
  await clearAbandonedImports(db, and(eq(pendingImports.ownerId, ownerId), eq(pendingImports.source, source)));
  const [claim] = await db.insert(pendingImports).values({ ownerId, source }).onConflictDoNothing().returning();
  if (!claim) throw busy();
  return claim;
}

async function heldBy(db: Database, { ownerId, source }: Claim): Promise<string[]> {
  const pages = [];
  for (let after = ['', '0001-01-01']; ; ) {
    const { rows } = await db.raw<{ json_agg: string; question: string; day: string }>(READ, [
      ownerId,
      source,
      ...after,
    ]);
    if (!rows[0]) return pages;
    pages.push(rows[0].json_agg);
    after = [rows[0].question, rows[0].day];
  }
}

async function write(db: Database, claim: Claim, bytes: Uint8Array, { dates }: ForecastOptions) {
  const { id, ownerId, source } = claim;
  const { reading, added, changed, refitted } = await read('changes', { bytes, dates, held: await heldBy(db, claim) });
  for (const chunk of added) await step(db, claim, () => db.raw(ADD, [chunk, ownerId, source, id]));
  await step(db, claim, async () => {
    for (const chunk of changed) await db.raw(CHANGE, [chunk]);
    const detail = { added: reading.added, changed: reading.changed };
    await recordAudit(db, { ownerId, by: 'person', action: 'forecast.imported', target: source, detail });
    await release(db, claim);
  });
  return { reading, refitted };
}

/** Adds a file's forecasts to a source, and corrects those that it already has. All of it shows at once, or none. */
export async function importForecasts(db: Database, ownerId: string, bytes: Uint8Array, options: ForecastOptions) {
  const claim = await claimSource(db, ownerId, options.source);
  const { reading, refitted } = await write(db, claim, bytes, options).catch(async (error) => {
    await clear(db, claim, claim.id);
    throw error;
  });
  for (const chunk of refitted) await db.raw(REFIT, [chunk]);
  // The dashboard is opened next, long before the statistics would catch up by themselves.
  if (reading.added >= ANALYZE_FROM)
    await db.raw('analyze forecasts (owner_id, kind, source, status, known_on, brier)');
  return { source: options.source, ...reading };
}

export type Imported = Awaited<ReturnType<typeof importForecasts>>;

/** In chunks too. The first commits with the audit row, and a removal that was cut off can be made again. */
export async function removeSource(db: Database, ownerId: string, source: string) {
  const claim = await claimSource(db, ownerId, source);
  const first = await step(db, claim, async () => {
    const { rowCount } = await db.raw(REMOVE, [ownerId, source, null]);
    if (rowCount) await recordAudit(db, { ownerId, by: 'person', action: 'forecast.source_removed', target: source });
    return rowCount;
  });
  const rest = await clear(db, claim, null);
  if (!first) throw new AppError('not_found', 'no_source');
  return { removed: first + rest };
}
