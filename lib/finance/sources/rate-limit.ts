import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@/db/database';

export type Rate = { requests: number; seconds: number };

const MAX_WAIT_SECONDS = 10;

const NOW = 'extract(epoch from clock_timestamp())::float8';
/** A window after the request that would be one too many in it. */
const START = `greatest(${NOW}, old.starts[$2] + $3::float8)`;

// Newest first.
const BOOK = `
  insert into source_turns as old (key, starts, ends_at) values (md5($1), array[${NOW}], now() + interval '1 hour')
  on conflict (key) do update set starts = (${START} || old.starts)[1:$2], ends_at = excluded.ends_at
  where ${START} <= ${NOW} + ${MAX_WAIT_SECONDS}
  returning starts[1] - ${NOW} as wait`;

/**
 * Holds each request until it fits in a sliding window, which all processes share. False, at once, where the queue is
 * too long to wait out.
 */
export const rateLimit =
  (db: Database, source: string, { requests, seconds }: Rate) =>
  async (signal: AbortSignal): Promise<boolean> => {
    const [turn] = (await db.raw<{ wait: number }>(BOOK, [source, requests, seconds])).rows;
    if (turn && turn.wait > 0) await sleep(Math.ceil(turn.wait * 1000), undefined, { signal });
    return Boolean(turn);
  };
