import type { Problem } from '@/i18n/problem';

/** What a check found. */
export type Sighting<Memo = unknown> = {
  /** Handed to the next check. */
  memo: Memo;
  /** A sentence for each thing that has newly happened. With any, the trigger fires once. */
  news: string[];
  /** The news holds words that came from outside. */
  outsideText?: boolean;
  /** The runs that the news quotes. Such news is no alert, whose copy would outlive their chat. */
  quotes?: string[];
  /** What could not be checked, where the rest could. */
  problem?: Problem;
};

export type Cursor = { from: string; seen: string[] };

/** A row can commit after a later one was read, so each check reads back this far, and knows what it has seen. */
const OVERLAP_MS = 10 * 60_000;

/** The rows that have appeared since the last check. `read` gives those stamped after a time. */
export async function rowsSince<Row extends { id: string; at: Date | null }>(
  cursor: Cursor | null,
  read: (from: Date) => Promise<Row[]>,
): Promise<{ memo: Cursor; rows: Row[] }> {
  const from = new Date(Date.now() - OVERLAP_MS);
  // A clock that was fast may have left the cursor in the future.
  const all = await read(cursor && new Date(cursor.from) < from ? new Date(cursor.from) : from);
  const seen = new Set(cursor?.seen);
  return {
    memo: { from: from.toISOString(), seen: all.filter(({ at }) => at && at > from).map(({ id }) => id) },
    rows: cursor ? all.filter(({ id }) => !seen.has(id)) : [],
  };
}
