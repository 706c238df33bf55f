import type { Database } from '@/db/database';
import type { rollups, runTallies } from '@/db/schema/derived';
import { addTo } from './tally';

/** The scope that sums all users. */
export const EVERYONE = 'all';

const BUCKET_MINUTES = [5, 60, 1440];

type Rollup = typeof rollups.$inferSelect;
type Change = Omit<typeof runTallies.$inferSelect, 'runId'>;

export const bucketOf = (time: number, minutes: number): number => time - (time % (minutes * 60_000));

const keyOf = ({ scope, minutes, at }: Rollup) => `${scope} ${minutes} ${at.getTime()}`;

// Joined by key, one at a time, whatever the planner believes of the table's size.
const STORED = `
  select found.* from json_to_recordset($1) as wanted (scope text, minutes int, at timestamptz), lateral (
    select * from rollups where (scope, minutes, at) = (wanted.scope, wanted.minutes, wanted.at) limit 1) found`;

/** Adds runs to the sums that they fall in, or takes them out. The caller holds the lock. */
export async function changeRollups(db: Database, changes: Change[], sign: 1 | -1): Promise<void> {
  if (!changes.length) return;
  const changed = new Map<string, Rollup>();
  for (const { ownerId, at, tally } of changes) {
    for (const scope of [ownerId, EVERYONE]) {
      for (const minutes of BUCKET_MINUTES) {
        const fresh = { scope, minutes, at: new Date(bucketOf(at.getTime(), minutes)), tally: {} };
        const rollup = changed.get(keyOf(fresh)) ?? fresh;
        changed.set(keyOf(rollup), rollup);
        addTo(rollup.tally, tally);
      }
    }
  }
  const keys = JSON.stringify([...changed.values()], ['scope', 'minutes', 'at']);
  const stored = new Map((await db.raw<Rollup>(STORED, [keys])).rows.map((rollup) => [keyOf(rollup), rollup.tally]));
  for (const [key, rollup] of changed) rollup.tally = addTo(stored.get(key) ?? {}, rollup.tally, sign);
  await db.raw(
    `with given as (select * from json_populate_recordset(null::rollups, $1)),
     emptied as (
       delete from rollups using given where given.tally::text = '{}'
       and (rollups.scope, rollups.minutes, rollups.at) = (given.scope, given.minutes, given.at))
     insert into rollups select * from given where tally::text <> '{}'
     on conflict (scope, minutes, at) do update set tally = excluded.tally`,
    [JSON.stringify([...changed.values()])],
  );
}
