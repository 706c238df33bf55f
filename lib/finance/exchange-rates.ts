import { daysBetween } from '@/lib/days';
import { AppError } from '@/lib/errors';
import { MAX_RATE_AGE_DAYS } from './analytics/returns';
import type { FinanceContext } from './context';
import { lastDate, type Range, type Series } from './series';

type Asker = Pick<FinanceContext, 'prices' | 'today'> & { signal: AbortSignal };

/** Units of `to` for one of `from`, from that pair or from its inverse, whichever is up to date. `symbol` says which. */
export async function exchangeRates(asker: Asker, from: string, to: string, range: Range = {}): Promise<Series> {
  const { prices, today, signal } = asker;
  const failures: AppError[] = [];

  async function read(pair: string, rateOf: (close: number) => number) {
    try {
      const series = await prices.daily(pair, range, signal);
      const bars = series.bars.flatMap(({ date, close }) => (close > 0 ? [{ date, close: rateOf(close) }] : []));
      return bars.length > 0 ? { ...series, bars } : undefined;
    } catch (error) {
      if (signal.aborted || !(error instanceof AppError)) throw error;
      failures.push(error);
    }
  }

  const direct = await read(`${from}${to}=X`, (close) => close);
  const reaches = (series: Series) =>
    lastDate(series) >= (range.to ?? today) || daysBetween(lastDate(series), today) <= MAX_RATE_AGE_DAYS;
  if (direct && reaches(direct)) return direct;
  const inverse = await read(`${to}${from}=X`, (close) => 1 / close);
  if (inverse && (!direct || lastDate(inverse) > lastDate(direct))) return inverse;
  if (direct) return direct;
  throw failures[0] ?? new AppError('not_found', 'no_exchange_rate', { from, to });
}
