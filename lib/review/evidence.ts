import { z } from 'zod';
import type { Database } from '@/db/database';
import { ASKED_QUESTION } from '@/db/schema/forecasts';

type Evidence = { id: string; kind: 'run' | 'forecast'; title: string };

/** Those of the ids that a lesson may rest on, and that still exist: the user's own runs and live forecasts. */
export async function findEvidence(db: Database, ownerId: string, ids: string[]): Promise<Evidence[]> {
  const { rows } = await db.raw<Evidence>(
    `select id, 'run' as kind, left(message, 200) as title from runs where id = any($2) and owner_id = $1 and origin = 'person'
     union all
     select id, 'forecast', ${ASKED_QUESTION} from forecasts where id = any($2) and owner_id = $1 and kind = 'live'
     order by kind, title`,
    [ownerId, ids.filter((id) => z.uuid().safeParse(id).success)],
  );
  return rows;
}
