import { z } from 'zod';
import type { Database } from '@/db/database';
import { problem } from '@/lib/errors';
import type { PortfolioContext } from '@/lib/finance/portfolio/marks';
import { watchlistWithMoves } from '@/lib/finance/watchlist/watchlist';
import type { Sighting } from './sighting';

export const thesisEvent = z.strictObject({ type: z.literal('thesis') });

/** The conditions that were met at the last check. */
export type ThesisMemo = { met: string[] };

/** A condition that is already met when the trigger is made counts as news: its owner may not know. */
export async function disprovedTheses(db: Database, before: ThesisMemo | null, look: PortfolioContext) {
  const sighting: Sighting<ThesisMemo> = { memo: { met: [] }, news: [] };
  if (!before) return sighting;
  const unknown: string[] = [];
  for (const { symbol, condition, thesis, mark } of await watchlistWithMoves(db, look)) {
    if (!condition) continue;
    const { op, value, setOn, met } = condition;
    // Not the level, which a split changes.
    const key = `${symbol} ${op} ${setOn}`;
    const wasMet = before.met.includes(key);
    if (met === null) unknown.push(symbol);
    if (met ?? wasMet) sighting.memo.met.push(key);
    if (!met || wasMet) continue;
    const quoted = [mark?.price, mark?.currency].filter(Boolean).join(' ');
    const news = `${symbol} closed ${op} ${value}, which disproves its thesis. Its latest price is ${quoted}. ${thesis}`;
    sighting.news.push(news.trim());
  }
  return {
    ...sighting,
    problem: unknown.length > 0 ? problem('no_close', { symbols: unknown.join(', ') }) : undefined,
  };
}
