import { z } from 'zod';
import { AppError } from '@/lib/errors';
import type { Report } from '../filings/report-thread';
import { parseReport } from '../filings/reports';
import { A_DAY } from './cache';
import type { Gateway } from './gateway';
import { factsAnswer } from './sec-facts';
import { addressOf, type Filing, filingsPage, submissionsAnswer } from './sec-filings';

type Filer = { cik: number; name: string };

export type ReadContact = () => Promise<{ email: string }>;

const tickersAnswer = z
  .record(z.string(), z.object({ cik_str: z.number().int(), ticker: z.string(), title: z.string() }))
  .transform((rows): Record<string, Filer> => {
    return Object.fromEntries(Object.values(rows).map((row) => [row.ticker, { cik: row.cik_str, name: row.title }]));
  });

const padded = (cik: number) => `CIK${String(cik).padStart(10, '0')}`;

/** The SEC's spelling of a US ticker, in which BRK.B is BRK-B. Nothing for a symbol of another market. */
export const usTicker = (symbol: string): string | undefined =>
  /^[A-Z]{1,6}(-[A-Z]{1,3}|\.[ABC])?$/.test(symbol) ? symbol.replace('.', '-') : undefined;

/** EDGAR's JSON and archives. They need no key. */
export function createSec(gateway: Gateway, readContact: ReadContact) {
  const client = gateway.client({
    name: 'The SEC',
    origin: 'https://data.sec.gov',
    mirror: gateway.env.FINBAYES_SEC_BASE_URL,
    // It allows 10 a second.
    rate: { requests: 8, seconds: 1 },
    blockSeconds: 600,
    timeoutSeconds: 15,
    maxMegabytes: 50,
  });

  /** Gives nothing for a 404. */
  async function text(path: string, signal: AbortSignal) {
    const { email } = await readContact();
    const headers = { 'user-agent': `FinBayes ${email || 'research agent'}` };
    const { status, text: body } = await client.request(path, signal, { headers });
    // It says "too many requests" with a 403 too, and each further one prolongs the block.
    if (status === 403 && email) throw client.limited(status);
    if (status === 403) {
      throw client.failed('sec_wants_contact', { source: client.source });
    }
    if (status !== 200 && status !== 404) throw client.badStatus(status);
    return status === 200 ? body : undefined;
  }

  /** A kind of answer that is kept for `freshFor` minutes. A 404 is a failure, unless it stands for `missing`. */
  function reader<Value>(kind: string, schema: z.ZodType<Value>, freshFor: number, missing?: Value) {
    const cache = gateway.cache<Value>(`sec/${kind}`);
    async function load(path: string, signal: AbortSignal) {
      const body = await text(path, signal);
      const value = body === undefined ? missing : client.parse(body, schema);
      if (!value) throw client.badStatus(404);
      return value;
    }
    return (path: string, signal: AbortSignal) =>
      cache.read({ key: path, signal, freshFor, load: (shared) => load(path, shared) });
  }

  const tickers = reader('tickers', tickersAnswer, A_DAY);
  // Funds have a number and no facts.
  const facts = reader('facts', factsAnswer, 60, []);
  const submissions = reader('submissions', submissionsAnswer, 10);
  const older = reader('older', filingsPage, A_DAY);
  const reports = gateway.cache<Report>('sec/report');

  /** A filing never changes. A current report is fetched with its exhibits, which hold what it has to say. */
  function report(cik: number, filing: Filing, signal: AbortSignal) {
    const { id, form, document } = filing;
    return reports.read({
      key: id,
      signal,
      freshFor: Number.POSITIVE_INFINITY,
      async load(shared) {
        if (document.endsWith('.pdf')) throw new AppError('unprocessable', 'filing_is_pdf');
        const body = await text(addressOf(cik, /^[68]-K/.test(form) ? { ...filing, document: '' } : filing), shared);
        if (body === undefined) throw client.failed('no_filing_text', { source: client.source, id });
        return parseReport({ body, form }, shared);
      },
    });
  }

  return {
    report,
    tickers: (signal: AbortSignal) => tickers('https://www.sec.gov/files/company_tickers.json', signal),
    facts: (cik: number, signal: AbortSignal) => facts(`/api/xbrl/companyfacts/${padded(cik)}.json`, signal),
    submissions: (cik: number, signal: AbortSignal) => submissions(`/submissions/${padded(cik)}.json`, signal),
    olderFilings: (page: string, signal: AbortSignal) => older(`/submissions/${page}`, signal),
  };
}
