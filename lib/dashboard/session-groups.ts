import type { Database } from '@/db/database';
import type { Viewer } from '@/lib/access/visible';
import { type RunUsage, usageOfTrees } from '@/lib/log/usage';
import type { Page } from '@/lib/paging';
import type { RunFilter } from './filter';
import { type ListedRun, listRuns } from './list-runs';

/** A session, with the totals of its turns and their children. A run that only reads a turn, as the judge does, is none. */
type Totals = { id: string; title: string; turns: number; failed: number; usage: RunUsage };

export type SessionGroup = Omit<Totals, 'usage'> & { tokens: number; cost: number | null; runs: ListedRun[] };

const TOTALS = `
  select id, title, totals.*, ${usageOfTrees('top.session_id = sessions.id')} as usage, held from sessions join (
    select coalesce(root_id, id) as id, array_agg(id) as held from sessions where id = any($1) group by 1
  ) listed using (id), lateral (
    select count(*)::int as turns, count(*) filter (where status = 'failed')::int as failed
    from runs where session_id = sessions.id
  ) totals`;

/** A page of the list, by session. A child's run goes under the session of its tree's root. */
export async function groupRuns(db: Database, viewer: Viewer, filter: RunFilter): Promise<Page<SessionGroup>> {
  const { items, next } = await listRuns(db, viewer, filter);
  const { rows } = await db.raw<Totals & { held: string[] }>(TOTALS, [items.map(({ sessionId }) => sessionId)]);
  const groups = rows.map(({ held, usage, ...totals }) => ({
    ...totals,
    tokens: usage.inputTokens + usage.outputTokens,
    cost: usage.cost,
    runs: items.filter(({ sessionId }) => held.includes(sessionId)),
  }));
  const placeOf = ({ runs }: SessionGroup) => items.findIndex((run) => runs.includes(run));
  return { items: groups.sort((a, b) => placeOf(a) - placeOf(b)), next };
}
