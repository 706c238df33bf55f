import type { Database } from '@/db/database';
import type { Viewer } from '@/lib/access/visible';
import type { Page } from '@/lib/paging';
import type { RunFilter } from './filter';
import { type ListedRun, listRuns } from './list-runs';

/** A session, with the totals of all its turns and their children. */
type Totals = { id: string; title: string; turns: number; failed: number; tokens: number; cost: number | null };

export type SessionGroup = Totals & { runs: ListedRun[] };

const TOTALS = `
  select id, title, totals.*, held from sessions join (
    select coalesce(root_id, id) as id, array_agg(id) as held from sessions where id = any($1) group by 1
  ) listed using (id), lateral (
    select count(*) filter (where parent_id is null)::int as turns,
           count(*) filter (where parent_id is null and status = 'failed')::int as failed,
           sum(input_tokens + output_tokens) as tokens, case when count(cost) = count(*) then sum(cost) end as cost
    from runs where session_id = any(sessions.id || array(select child.id from sessions child where root_id = sessions.id))
  ) totals`;

/** A page of the list, by session. A child's run goes under the session of its tree's root. */
export async function groupRuns(db: Database, viewer: Viewer, filter: RunFilter): Promise<Page<SessionGroup>> {
  const { items, next } = await listRuns(db, viewer, filter);
  const { rows } = await db.raw<Totals & { held: string[] }>(TOTALS, [items.map(({ sessionId }) => sessionId)]);
  const groups = rows.map(({ held, ...totals }) => ({
    ...totals,
    runs: items.filter(({ sessionId }) => held.includes(sessionId)),
  }));
  const placeOf = ({ runs }: SessionGroup) => items.findIndex((run) => runs.includes(run));
  return { items: groups.sort((a, b) => placeOf(a) - placeOf(b)), next };
}
