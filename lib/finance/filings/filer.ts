import { usTicker } from '../sources/sec';
import { isPublicBy, type Submissions } from '../sources/sec-filings';
import type { Sources } from '../sources/sources';
import type { Viewer } from '../viewer';

/** A private company files Form D when it raises money. */
const hadFiledBy = (day: string, { recent, older }: Submissions) =>
  older.some(({ filingFrom }) => filingFrom <= day) ||
  recent.some((filing) => !/^D(\/A)?$/.test(filing.form) && isPublicBy(day, filing));

const nameOn = (day: string, { formerNames }: Submissions) =>
  formerNames.toSorted((a, b) => a.to.localeCompare(b.to)).find(({ to }) => day < to.slice(0, 10))?.name;

/**
 * The company that files under a ticker, or under a number such as CIK1326801. The SEC lists only today's tickers, so
 * a past day is not told of a company that came later, or of a later name.
 */
export async function findFiler({ asOf, open }: Viewer, { sec }: Sources, symbol: string, signal: AbortSignal) {
  const [, number] = /^CIK(\d{1,10})$/.exec(symbol) ?? [];
  const ticker = usTicker(symbol);
  const listed = ticker ? open(await sec.tickers(signal)).value[ticker] : undefined;
  const cik = listed?.cik ?? Number(number);
  if (!cik || (listed && !asOf)) return listed;
  const fetched = await sec.submissions(cik, signal);
  // Its statements carry their own dates, and can be read without the list of filings.
  if (listed && !fetched.copy) return listed;
  const { value } = open(fetched);
  if (asOf && !hadFiledBy(asOf, value)) return undefined;
  return { cik, name: (asOf && nameOn(asOf, value)) || (listed?.name ?? value.name) };
}
