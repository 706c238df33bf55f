import type { EventOf } from '@/lib/log/events';
import type { Backend } from '@/lib/queue/queue';
import { deliver } from '../inbox';

type News = { [Type in 'child.asked' | 'child.answered']: Pick<EventOf<Type>, 'type' | 'data'> }[
  | 'child.asked'
  | 'child.answered'];

/** Tells every run above this one, the root first, and gives their ids. */
export async function tellAncestors(backend: Backend, ownerId: string, runId: string, news: News): Promise<string[]> {
  const { rows } = await backend.db.raw<{ id: string; sessionId: string }>(
    `with recursive above as (
       select id, parent_id, session_id, 0 as height from runs where id = $1
       union all
       select runs.id, runs.parent_id, runs.session_id, height + 1 from runs join above on runs.id = above.parent_id
     )
     select id, session_id as "sessionId" from above where height > 0 order by height desc`,
    [runId],
  );
  for (const { id, sessionId } of rows) await deliver(backend, ownerId, sessionId, { runId: id, ...news });
  return rows.map(({ id }) => id);
}
