import { AppError } from '@/lib/errors';
import { addressOf, type Filing, isPublicBy } from '../sources/sec-filings';
import type { Sources } from '../sources/sources';
import type { Viewer } from '../viewer';
import { findFiler } from './filer';

// A large bank fills a page a month with prospectuses.
const MAX_OLDER_PAGES = 24;

/** `to` is the last filing date that is wanted. */
type Wanted = { fits(filing: Filing): boolean; count: number; to?: string };

/** What companies have filed with the SEC. A filing that came after the viewer's day cannot be listed or read. */
export function filingsFor(viewer: Viewer, sources: Sources) {
  const { asOf, open } = viewer;
  const { sec } = sources;

  async function submissionsOf(symbol: string, signal: AbortSignal) {
    const filer = await findFiler(viewer, sources, symbol, signal);
    if (!filer) {
      throw new AppError('not_found', 'unknown_to_sec', { symbol });
    }
    return { filer, ...open(await sec.submissions(filer.cik, signal)) };
  }

  /** The SEC's first page, which takes one request. */
  async function recent(symbol: string, signal: AbortSignal) {
    const { value, age } = await submissionsOf(symbol, signal);
    return { ...age, recent: value.recent.filter((filing) => !asOf || isPublicBy(asOf, filing)) };
  }

  async function list(symbol: string, { fits, count, to = '9' }: Wanted, signal: AbortSignal) {
    const { filer, value, age } = await submissionsOf(symbol, signal);
    const isWanted = (filing: Filing) => filing.filed <= to && (!asOf || isPublicBy(asOf, filing)) && fits(filing);
    const found = value.recent.filter(isWanted);
    const pages = value.older
      .filter(({ filingFrom }) => filingFrom <= to && filingFrom <= (asOf ?? to))
      .sort((a, b) => b.filingFrom.localeCompare(a.filingFrom));
    for (const { name } of pages.slice(0, MAX_OLDER_PAGES)) {
      if (found.length >= count) break;
      const { copy, failure } = await sec.olderFilings(name, signal);
      if (!copy && found.length === 0) throw failure;
      if (!copy) break;
      found.push(...copy.value.filter(isWanted));
    }
    const filings = found.slice(0, count).map((filing) => ({
      ...filing,
      url: addressOf(filer.cik, filing),
      read: async () => open(await sec.report(filer.cik, filing, signal)).value,
    }));
    return { company: { symbol, name: filer.name, exchange: value.exchange, source: 'sec' as const, ...age }, filings };
  }

  return { list, recent };
}
