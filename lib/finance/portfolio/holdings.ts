import type { Database } from '@/db/database';
import { sortSplits } from '../analytics/share-changes';
import { majorOf, unitOfPrices } from '../currencies';
import { type Series, splitFactor } from '../series';
import { attemptAll, markOf, type PortfolioContext } from './marks';
import { type Held, positionsOf, replacedBy } from './positions';
import type { PositionEntry } from './requests';

/** Futures, currency pairs and options by their OCC code: one contract is some multiple of the quoted price. */
const CONTRACT = /=[FX]$|\d{6}[CP]\d{8}$/;

export type Unpriced = Held & {
  cause: 'no_ticker' | 'contract' | 'no_prices' | 'no_currency' | 'no_rate' | 'mismatch';
  /** The cause as a sentence, with what to do about it. */
  detail: string;
};

/** A position with its worth in `in`, the currency that it trades in. Cash has no series. */
export type Holding = Held & {
  in: string;
  worth: number;
  scale: number;
  series?: Series;
  /** The day of what looks like a spin-off since the quantity was entered. The holder has shares that are not here. */
  spinOff?: string;
};

const isPriceable = ({ kind, symbol }: Held) => kind === 'security' && !CONTRACT.test(symbol);

function holdingOf(held: Held, series: Series, today: string): Holding | Unpriced {
  const { declared, doubtful } = sortSplits(series.symbol, series.splits);
  // No spin-off raises a price. Such an event has a consolidation in it, and following it keeps the value right.
  const followed = [...declared, ...doubtful.filter(({ ratio }) => ratio < 1)];
  const quantity = Number((held.quantity * splitFactor(followed, held.heldOn)).toPrecision(15));
  const spinOff = doubtful.findLast(({ date }) => date > held.heldOn)?.date;
  const position = { ...held, quantity, name: held.name ?? series.name ?? null };
  if (series.currency === 'points') {
    return { ...position, cause: 'no_currency', detail: 'An index cannot be held. Enter the fund that tracks it.' };
  }
  const unit = unitOfPrices(series, held.currency);
  if (!unit) {
    const detail = 'Its prices name no currency. Import them again with one.';
    return { ...position, cause: 'no_currency', detail };
  }
  const { currency, scale } = majorOf(unit);
  return { ...position, spinOff, series, scale, in: currency, worth: quantity * markOf(series, today).price * scale };
}

/** Each position in today's shares at its last price, or with the reason why it has none. */
export async function holdingsOf(context: PortfolioContext, positions: Held[]): Promise<(Holding | Unpriced)[]> {
  const symbols = positions.filter(isPriceable).map(({ symbol }) => symbol);
  // Back to the day of each quantity, from which splits count and on which a file's values are checked.
  const heldSince = (symbol: string) =>
    positions.reduce((day, held) => (held.symbol === symbol && held.heldOn < day ? held.heldOn : day), context.today);
  const attemptOf = await attemptAll(context, symbols, heldSince);
  return positions.map((held) => {
    if (held.kind === 'cash') return { ...held, in: held.symbol, worth: held.quantity, scale: 1 };
    if (held.kind === 'other') return { ...held, cause: 'no_ticker', detail: 'It has no ticker to be priced by.' };
    if (!isPriceable(held)) return { ...held, cause: 'contract', detail: 'The size of one contract is not known.' };
    const { series, failure } = attemptOf(held.symbol);
    return series ? holdingOf(held, series, context.today) : { ...held, cause: 'no_prices', detail: failure?.message };
  });
}

/**
 * Drops a quantity that only repeats the stored one as the portfolio shows it. That may lack splits which no source
 * could tell, and entered as today's it would lose them for good.
 */
export async function withoutRepeatedQuantity(
  db: Database,
  context: PortfolioContext,
  entry: PositionEntry,
): Promise<PositionEntry> {
  const old = replacedBy(entry, await positionsOf(db, context.ownerId));
  if (!old || old.quantity !== entry.quantity || old.heldOn >= context.today) return entry;
  const [shown] = await holdingsOf(context, [old]);
  const isRepeated = shown?.quantity === old.quantity && !('spinOff' in shown && shown.spinOff);
  return isRepeated ? { ...entry, quantity: undefined } : entry;
}
