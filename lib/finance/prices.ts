import { AppError } from '@/lib/errors';
import { sampleListings } from './sample/listings';
import { sampleSeries } from './sample/sample';
import { firstDate, lastDate, type Range, type Series, today, within } from './series';
import type { Sources } from './sources/sources';
import type { Attempt } from './sources/yahoo';
import type { Viewer } from './viewer';

const SOURCE_NAMES = { yahoo: 'Yahoo Finance', import: 'The imported file', sample: 'The sample' };

/** What may answer once Yahoo was tried, best first. */
async function candidates(symbol: string, imported: Series | undefined, { series }: Attempt): Promise<Series[]> {
  const real = (series?.stale ? [imported, series] : [series, imported]).filter((each) => each !== undefined);
  if (real.length > 0) return real;
  const sample = await sampleSeries(symbol);
  return sample ? [sample] : [];
}

function noPrices(symbol: string, failure: AppError | undefined): AppError {
  if (failure?.code === 'not_found') {
    return new AppError('not_found', `${failure.message} Find the symbol with search_symbols.`);
  }
  const sample = sampleListings.map((listing) => listing.symbol).join(', ');
  const hint = `The user can import a price file on the Data page. The sample has ${sample}.`;
  return new AppError('source_failed', `No prices are stored for ${symbol}. ${failure?.message} ${hint}`);
}

function outOfRange(series: Series, failure: AppError | undefined): AppError {
  const extent = `${SOURCE_NAMES[series.source]} has ${series.symbol} from ${firstDate(series)} to ${lastDate(series)}`;
  const hint = 'Ask for trading days between those dates, or leave out from and to for the last year of data.';
  const sentences = [`${extent}, and no prices in the range asked for.`, failure?.message, hint];
  return new AppError('not_found', sentences.filter(Boolean).join(' '));
}

/** Chooses the one source that answers for a symbol, as one user sees it. Series are never joined. */
export function pricesFor({ ownerId }: Viewer, { yahoo, imports }: Sources) {
  /** A whole series that has bars in the range. */
  async function daily(symbol: string, range: Range, signal: AbortSignal): Promise<Series> {
    const imported = await imports.series(ownerId, symbol);
    const end = range.to ?? today();
    const endsInImport = imported && end >= firstDate(imported) && end <= lastDate(imported);
    const attempt = endsInImport ? {} : await yahoo.history(symbol, range.to, signal);
    const all = await candidates(symbol, imported, attempt);
    const series = all.find(({ bars }) => within(bars, range).length > 0);
    if (series) return series;
    throw all[0] ? outOfRange(all[0], attempt.failure) : noPrices(symbol, attempt.failure);
  }

  /** The series that ends last, which may hold only a few weeks. */
  async function latest(symbol: string, signal: AbortSignal): Promise<Series> {
    const attempt = await yahoo.recent(symbol, signal);
    const all = await candidates(symbol, await imports.series(ownerId, symbol), attempt);
    const [newest] = all.toSorted((a, b) => lastDate(b).localeCompare(lastDate(a)));
    if (!newest) throw noPrices(symbol, attempt.failure);
    return newest;
  }

  return { daily, latest };
}
