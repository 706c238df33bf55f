import type { Problem } from '@/i18n/problem';
import { AppError, problem } from '@/lib/base/errors';
import { sortSplits } from '../analytics/share-changes';
import { findFiler } from '../filings/view';
import { tickerFor } from '../prices';
import { lastDate, type Series } from '../series';
import { type Filing, isPublicBy, usTicker } from '../sources/sec';
import type { Sources } from '../sources/sources';
import type { Viewer } from '../viewer';
import { type Fact, lastFiled } from './facts';
import type { Frequency } from './periods';
import { statementsOf } from './statements';

/** Form F-6 registers depositary receipts, and most that have them filed a 20-F before they had to file a 10-K. */
const SHOWS_RECEIPTS = /^(F-6|20-F)/;
// The SEC's figures do not wait long for Yahoo, which some networks never reach.
const LISTING_WAIT_MS = 2500;

/** Whether a company's filings show that its US listing may be a receipt. Nothing where they cannot be read. */
async function showsReceipts({ known }: Viewer, { sec }: Sources, cik: number, signal: AbortSignal) {
  const shows = (filings: Filing[]) =>
    known(filings, ({ filed }) => filed).some(({ form }) => SHOWS_RECEIPTS.test(form));
  const { copy } = await sec.submissions(cik, signal);
  if (!copy) return undefined;
  const { recent, older, isIncorporatedInUs } = copy.value;
  if (shows(recent)) return true;
  // It can have none, and a bank's older filings fill dozens of pages.
  if (isIncorporatedInUs) return false;
  const pages = await Promise.all(older.map(({ name }) => sec.olderFilings(name, signal)));
  if (pages.some((page) => page.copy && shows(page.copy.value))) return true;
  return pages.every((page) => page.copy) ? false : undefined;
}

/** `awaitSplits` waits for Yahoo as long as it takes: for a caller that sets the shares against a price. */
type Patience = { awaitSplits?: boolean };

/** A company's statements from one source: the SEC where it has them, and else Yahoo. */
export function statementsFor(viewer: Viewer, sources: Sources) {
  const { asOf, today, known, open } = viewer;
  const { sec, yahoo, yahooStatements } = sources;

  async function listingOf(symbol: string, signal: AbortSignal, { awaitSplits }: Patience) {
    const until = awaitSplits ? signal : AbortSignal.any([signal, AbortSignal.timeout(LISTING_WAIT_MS)]);
    return (await yahoo.history(symbol, asOf, until).catch(() => undefined))?.series;
  }

  /** The last day up to which every split is known. The filings show those before the last of them. */
  function splitsKnownTo(filed: string, listing: Series | undefined): string {
    if (!listing) return filed;
    const end = lastDate(listing);
    if (!listing.stale || end >= today) return today;
    return end > filed ? end : filed;
  }

  async function knownFacts(cik: number, signal: AbortSignal) {
    const { value, age } = open(await sec.facts(cik, signal));
    const facts = known(value, ({ filed }) => filed);
    if (!asOf || lastFiled(facts) < asOf) return { facts, age };
    // A fact has only its filing's date. The list of filings has the time.
    const { copy } = await sec.submissions(cik, signal);
    const reports = copy?.value.recent.filter(({ form, filed }) => filed === asOf && /^(10|20|40|6)-/.test(form)) ?? [];
    const beforeClose = reports.length > 0 && reports.every((report) => isPublicBy(asOf, report));
    return { facts: beforeClose ? facts : facts.filter(({ filed }) => filed < asOf), age };
  }

  async function fromSec(ticker: string, frequency: Frequency, signal: AbortSignal, patience: Patience) {
    const filer = await findFiler(viewer, sources, ticker, signal);
    if (!filer) return undefined;
    const [{ facts, age }, listing, hasReceipts] = await Promise.all([
      knownFacts(filer.cik, signal),
      listingOf(ticker, signal, patience),
      showsReceipts(viewer, sources, filer.cik, signal),
    ]);
    const filedAs = (kind: Fact['annualReport']) => lastFiled(facts.filter((fact) => fact.annualReport === kind));
    const isForeign = filedAs('foreign') > filedAs('domestic');
    const mayBeReceipt = isForeign || (hasReceipts ?? Boolean(filedAs('foreign')));
    const splits = known(sortSplits(ticker, listing?.splits ?? []).declared, ({ date }) => date);
    // A receipt's ratio can change while the shares behind it do not.
    const statements = statementsOf(facts, mayBeReceipt ? [] : splits);
    const newest = statements?.[frequency][0];
    // Most foreign filers tag only their years.
    if (!statements || !newest || (isForeign && newest.end < (statements.annual[0]?.end ?? ''))) return undefined;
    const sharesAsOf = splitsKnownTo(lastFiled(facts), mayBeReceipt ? undefined : listing);
    const shares = { sharesAsOf, mayBeReceipt: mayBeReceipt || undefined };
    const origin = { source: 'sec' as const, cik: filer.cik, isForeign, ...shares };
    const exchange = listing?.exchange ?? (await sec.submissions(filer.cik, signal)).copy?.value.exchange;
    return { name: filer.name, exchange, priceCurrency: 'USD', ...statements, ...origin, ...age };
  }

  async function fromYahoo(symbol: string, frequency: Frequency, signal: AbortSignal) {
    const [fetched, { series: listing }] = await Promise.all([
      yahooStatements(symbol, signal),
      yahoo.recent(symbol, signal),
    ]);
    const { value, age } = open(fetched);
    const statements = statementsOf(value);
    if (!statements?.[frequency][0]) return undefined;
    const shares = { sharesAsOf: today, mayBeReceipt: undefined };
    const origin = { source: 'yahoo' as const, cik: undefined, isForeign: undefined, ...shares };
    const [name, exchange, priceCurrency] = [listing?.name, listing?.exchange, listing?.currency].map(
      (each) => each ?? undefined,
    );
    return { name, exchange, priceCurrency, ...statements, ...origin, ...age };
  }

  async function read(text: string, frequency: Frequency, signal: AbortSignal, patience: Patience = {}) {
    const symbol = await tickerFor(text, viewer.ownerId, sources, signal);
    const failures: Problem[] = [];
    function noted(error: unknown): undefined {
      if (!(error instanceof AppError)) throw error;
      failures.push(error.problem);
    }
    const ticker = usTicker(symbol) ?? symbol;
    let found: Awaited<ReturnType<typeof fromSec | typeof fromYahoo>>;
    found = await fromSec(ticker, frequency, signal, patience).catch(noted);
    if (!found && !asOf) found = await fromYahoo(ticker, frequency, signal).catch(noted);
    if (!found) {
      const usual = asOf ? problem('only_sec_by_then', { date: asOf }) : problem('only_companies');
      const cause = failures.length ? failures : usual;
      throw new AppError(
        failures.length ? 'source_failed' : 'not_found',
        problem(`no_${frequency}_statements`, { symbol, cause }),
      );
    }
    const { annual, quarterly, ...rest } = found;
    return { symbol, ...rest, periods: found[frequency], secFailure: failures[0]?.message };
  }

  return { read };
}
