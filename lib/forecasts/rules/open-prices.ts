import type { Bar } from '@/db/schema/prices';
import { dayAfter, daysBetween } from '@/lib/days';
import { AppError } from '@/lib/errors';
import { aligned } from '@/lib/finance/analytics/returns';
import type { Series } from '@/lib/finance/series';
import { baseRateOf, sessionsBetween } from '../base-rate';
import { finishedBars, LONGEST_CLOSURE_DAYS, type Span, startOf, touches } from './prices';
import type { PriceRule } from './rule';
import { alreadyKnown, type Reading } from './verdict';

/** Both symbols start from one day's close. */
function startsOf(series: Series[]): Reading[] {
  if (series.length === 1) return series.map((each) => startOf(each));
  const shared = aligned(series.map(finishedBars))[0]?.at(-1);
  if (!shared) throw new AppError('unprocessable', 'no_common_day');
  if (series[0]?.symbol === series[1]?.symbol) throw new AppError('unprocessable', 'versus_itself');
  return series.map((each) => startOf(each, shared.date));
}

/** What a price forecast starts from, and its base rate. `series` is what was known on the day, one for each symbol. */
export function openPrices(rule: PriceRule, series: Series[], { madeOn, resolvesOn }: Span) {
  const opening = startsOf(series);
  const [start, { bars, asOf, unfinished, closesAt }] = [opening[0] as Reading, series[0] as Series];
  // The days before today have closed, and today may have, whether or not the prices reach that far.
  const justClosed = closesAt && closesAt <= Date.now() ? unfinished : undefined;
  const lastClosed = asOf ?? justClosed ?? (start.date < madeOn ? dayAfter(madeOn, -1) : start.date);
  if (sessionsBetween(bars, lastClosed, resolvesOn) === 0) {
    throw alreadyKnown('no_more_trading', { symbol: start.symbol, date: resolvesOn });
  }
  const isOld = daysBetween(start.date, madeOn) > LONGEST_CLOSURE_DAYS;
  const latest = bars.at(-1) as Bar;
  // A finished day's high or low came before the forecast. That of a day still under way would count.
  const standing = latest.date > start.date ? latest : { date: latest.date, close: latest.close };
  if (rule.kind === 'touch' && !isOld && touches(standing, rule)) {
    throw alreadyKnown(`already_${rule.op}`, { symbol: start.symbol, value: rule.value, date: latest.date });
  }
  if (rule.kind === 'return' || rule.kind === 'outperform') {
    if (isOld) throw new AppError('unprocessable', 'no_recent_close', { date: start.date });
    if (opening.some(({ value }) => value <= 0)) throw new AppError('unprocessable', 'start_not_positive');
  }
  return { opening, baseRate: isOld ? null : baseRateOf(rule, series, opening, resolvesOn) };
}
