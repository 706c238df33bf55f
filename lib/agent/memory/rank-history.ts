import { arrayContains, desc, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { episodes } from '@/db/schema/derived';
import { TURN } from '@/lib/log/derived/labels';
import { tsqueryOf } from '@/lib/search/terms';
import { HOLDER, readableBy } from '../models/privacy';
import type { CallingRun } from '../tools/tool';

/** For each term, and for all of them together, only so many of the newest runs compete. */
const CANDIDATES = 300;

type Search = { ownerId: string; sought: string[]; run?: CallingRun; until: Date | 'infinity'; limit: number };

/**
 * The best runs, by the sum over the terms of how rare each is and how often the run has it, and the terms' weights.
 * The work is bounded by the number of terms, however long the history.
 */
export function rankHistory(db: Database, { ownerId, sought, run, until, limit }: Search) {
  const queries = sought.map(tsqueryOf);
  return db.transaction(async () => {
    // A rare term is quickest through the index of terms, and a common one by date. No one plan suits both.
    await db.raw('set local plan_cache_mode = force_custom_plan');
    async function newestWith(query: string) {
      const rows = await db
        .select({ id: episodes.runId })
        .from(episodes)
        .where(
          sql`owner_id = ${ownerId} and terms @@ ${query}::tsquery and at <= ${until instanceof Date ? until.toISOString() : until} and ${arrayContains(episodes.tags, TURN)}
            and thread_id is distinct from (select thread_id from sessions where id = ${run?.sessionId ?? null})
            and (select ${readableBy(run, HOLDER)} from runs held where held.id = episodes.run_id)`,
        )
        .orderBy(desc(episodes.at))
        .limit(CANDIDATES);
      return rows.map(({ id }) => id);
    }
    const holders: string[][] = [];
    for (const query of queries) holders.push(await newestWith(query));
    const allCut = queries.length > 1 && holders.every(({ length }) => length === CANDIDATES);
    const candidates = new Set([...holders.flat(), ...(allCut ? await newestWith(queries.join(' & ')) : [])]);

    // BM25's inverse document frequency, among the candidates.
    const weights = holders.map(({ length }) => Math.log(1 + (candidates.size - length + 0.5) / (length + 0.5)));
    const { rows } = await db.raw<{ id: string }>(
      `select run_id as id from episodes where run_id = any($1)
       order by (select sum(weight * ts_rank(terms, query::tsquery))
                 from unnest($2::text[], $3::float8[]) as term (query, weight)) desc, at desc
       limit $4`,
      [[...candidates], queries, weights, limit],
    );
    return {
      ids: rows.map(({ id }) => id),
      weights: new Map(sought.map((term, index) => [term, weights[index] ?? 0])),
    };
  });
}
