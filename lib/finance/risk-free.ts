import { daysBetween } from '@/lib/days';
import { AppError } from '@/lib/errors';
import { mean, rounded } from './analytics/statistics';
import type { FinanceContext } from './context';
import { currencyNamed, majorOf } from './currencies';
import { type Listing, within } from './series';
import { TREASURIES } from './sources/fred-catalog';

/** How much of either end of a range the yields may lack. */
const MAX_GAP_DAYS = 31;
const US_INDICES = ['^GSPC', '^SP500TR', '^DJI', '^IXIC', '^NDX', '^RUT'];

/** A file may name no currency, or only `$`. A symbol with no exchange's suffix is then a US listing. */
function isInDollars({ symbol, currency }: Listing): boolean {
  if (symbol.startsWith('^')) return US_INDICES.includes(symbol);
  const unit = currencyNamed(currency ?? '');
  return unit ? majorOf(unit).currency === 'USD' : (currency ?? '$') === '$' && !symbol.includes('.');
}

/** The mean yield of the 3-month Treasury bill over a range, as a fraction, or why there is none for this listing. */
export async function treasuryRate(
  { economy, signal }: Pick<FinanceContext, 'economy'> & { signal: AbortSignal },
  listing: Listing,
  range: { from: string; to: string },
): Promise<{ rate: number; lack?: undefined } | { rate?: undefined; lack: string }> {
  if (!isInDollars(listing)) return { lack: "The US Treasury's rate suits only returns in US dollars." };
  try {
    const yields = within((await economy.series(TREASURIES['3m'], signal)).observations, range);
    const [first, last] = [yields[0], yields.at(-1)];
    const gap =
      first && last ? Math.max(daysBetween(range.from, first.date), daysBetween(last.date, range.to)) : Infinity;
    if (gap > MAX_GAP_DAYS) return { lack: "FRED's Treasury yields do not cover these dates." };
    return { rate: rounded(mean(yields.map(({ value }) => value)) / 100) };
  } catch (error) {
    if (signal.aborted || !(error instanceof AppError)) throw error;
    return { lack: error.message };
  }
}
