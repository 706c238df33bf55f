import type { Database } from '@/db/database';
import { AppError, problem } from '@/lib/base/errors';

/** A process draws this share of a limit at a time, so that most requests under a high limit cost no query. */
const SHARE = 1 / 100;

const DRAW = `
  insert into allowances as old (key, drawn, ends_at) values (md5($1), $2, clock_timestamp() + interval '1 minute')
  on conflict (key) do update
  set drawn = case when old.ends_at > clock_timestamp() then old.drawn + $2 else $2 end,
      ends_at = case when old.ends_at > clock_timestamp() then old.ends_at else excluded.ends_at end
  where old.drawn < $3 or old.ends_at <= clock_timestamp()
  returning least($2, $3 - drawn + $2) as granted, 1000 * extract(epoch from ends_at - clock_timestamp())::float8 as "leftMs"`;

/** Counts for all processes together, minute by minute. The function that it gives throws once a key is past its limit. */
export function perMinute(db: Database, reason: 'too_many_requests' | 'too_many_sign_ins') {
  const inHand = new Map<string, { left: number; limit: number; until: number }>();
  const drawing = new Set<string>();

  return async function count(key: string, limit: number): Promise<void> {
    const held = inHand.get(key);
    if (held?.limit === limit && held.until > Date.now() && held.left-- > 0) return;
    // Of a burst, one request draws for the future and the others for themselves.
    const wanted = drawing.has(key) ? 1 : Math.max(1, Math.floor(limit * SHARE));
    if (wanted > 1) drawing.add(key);
    const { rows } = await db
      .raw<{ granted: number; leftMs: number }>(DRAW, [`${reason} ${key}`, wanted, limit])
      .finally(() => wanted > 1 && drawing.delete(key));
    const { granted = 0, leftMs = 0 } = rows[0] ?? {};
    if (granted < 1) throw new AppError('too_many', problem(reason, { limit }));
    if (granted > 1) inHand.set(key, { left: granted - 1, limit, until: Date.now() + leftMs });
  };
}
