import { z } from 'zod';
import { adjustForSplits, lastSession, type Series, splitFactor, within } from '../series';
import { canonicalTicker } from '../tickers';
import { A_DAY } from './cache';
import type { Gateway } from './gateway';
import { attemptOf, type Found, historyFreshness, type LiveSource, unknownSymbol } from './live';
import { label } from './yahoo-values';

const MARKETS = {
  SS: { id: '1', exchange: 'Shanghai', closes: '15:00' },
  SZ: { id: '0', exchange: 'Shenzhen', closes: '15:00' },
  BJ: { id: '0', exchange: 'Beijing', closes: '15:00' },
  HK: { id: '116', exchange: 'Hong Kong', closes: '16:10' },
};

const INDEX = /^(000\d{3}\.SS|399\d{3}\.SZ|899\d{3}\.BJ|\^HSI)$/;
const A_SHARE = /^(6\d{5}\.SS|[03]0\d{4}\.SZ|(4\d|8[0-8]|92)\d{4}\.BJ)$/;

/** B-shares and Hong Kong's renminbi counters are not in their exchange's currency. */
function currencyOf(symbol: string): string {
  if (INDEX.test(symbol)) return 'points';
  if (/^900\d{3}\.SS$/.test(symbol)) return 'USD';
  return /^(20\d{4}\.SZ|(?!8\d{4})\d+\.HK)$/.test(symbol) ? 'HKD' : 'CNY';
}

/** Where a symbol trades and what Eastmoney calls it. Nothing outside the mainland and Hong Kong. */
function securityOf(symbol: string) {
  if (symbol === '^HSI') return { ...MARKETS.HK, code: 'HSI', secid: '100.HSI', isShare: false };
  const [, code, suffix] = /^(\d{4,6})\.(SS|SZ|BJ|HK)$/.exec(symbol) ?? [];
  if (!code) return undefined;
  const market = MARKETS[suffix as keyof typeof MARKETS];
  return { ...market, code, secid: `${market.id}.${code.padStart(5, '0')}`, isShare: A_SHARE.test(symbol) };
}

type Security = NonNullable<ReturnType<typeof securityOf>>;

const amount = z.string().min(1).pipe(z.coerce.number());

// The close comes second.
const bar = z
  .string()
  .transform((line) => line.split(',').slice(0, 6))
  .pipe(z.tuple([z.iso.date(), amount, amount, amount, amount, amount]))
  .transform(([date, open, close, high, low, volume]) => ({ date, open, close, high, low, volume }));

const klineAnswer = z.object({ data: z.object({ name: label, klines: z.array(bar) }).nullable() });

// Both amounts are for ten shares. A plan that is only proposed has no date.
const payout = z.object({
  EX_DIVIDEND_DATE: z.string().nullable(),
  BONUS_IT_RATIO: z.number().nullable(),
  PRETAX_BONUS_RMB: z.number().nullable(),
});

const NO_ROWS = 9201;

const payoutsAnswer = z.union([
  z.object({ result: z.object({ data: z.array(payout) }) }).transform(({ result }) => result.data),
  z.object({ code: z.literal(NO_ROWS) }).transform(() => []),
]);

type Kline = NonNullable<z.output<typeof klineAnswer>['data']>;

/** The bars arrive as they traded. Without `payouts`, which only A-shares have, they stay so. */
function seriesOf(symbol: string, security: Security, kline: Kline, payouts?: z.output<typeof payout>[]): Series {
  const last = kline.klines.at(-1)?.date ?? '';
  const dated = (payouts ?? []).map((row) => ({ ...row, date: row.EX_DIVIDEND_DATE?.slice(0, 10) ?? '' }));
  const paid = within(dated, { to: last }).toSorted((a, b) => a.date.localeCompare(b.date));
  const splits = paid.flatMap(({ date, BONUS_IT_RATIO: shares }) => (shares ? [{ date, ratio: 1 + shares / 10 }] : []));
  // Cash is paid on the shares held before that day's bonus.
  const dividends = paid.flatMap(({ date, PRETAX_BONUS_RMB: cash, BONUS_IT_RATIO: shares }) =>
    cash ? [{ date, amount: cash / (10 + (shares ?? 0)) / splitFactor(splits, date) }] : [],
  );
  // The mainland counts volume in lots of 100.
  const lot = security.exchange === 'Hong Kong' ? 1 : 100;
  const bars = kline.klines.map((each) => ({ ...each, volume: each.volume * lot }));
  return {
    symbol,
    name: kline.name,
    exchange: security.exchange,
    currency: currencyOf(symbol),
    source: 'eastmoney',
    adjustedFor: payouts || INDEX.test(symbol) ? 'splits' : 'none',
    bars: adjustForSplits(bars, splits),
    splits,
    dividends: payouts && dividends,
    ...lastSession(last, Date.parse(`${last}T${security.closes}+08:00`)),
  };
}

// By `MktNum`. 105 to 107 are the American exchanges.
const SPELLINGS: Record<string, (code: string) => string> = {
  0: (code) => code,
  1: (code) => `${code}.SS`,
  100: (code) => (code === 'HSI' ? '^HSI' : ''),
  105: (code) => code,
  106: (code) => code.replace('_', '-'),
  107: (code) => code,
  116: (code) => `${code}.HK`,
};

const suggestion = z.object({ Code: z.string(), Name: label, MktNum: z.string(), SecurityTypeName: label });

const suggestAnswer = z
  .object({ QuotationCodeTable: z.object({ Data: z.array(suggestion).nullish() }) })
  .transform(({ QuotationCodeTable: { Data } }): Found[] =>
    (Data ?? []).flatMap(({ Code, Name, MktNum, SecurityTypeName }) => {
      const symbol = canonicalTicker(SPELLINGS[MktNum]?.(Code) ?? '');
      return symbol ? [{ symbol, name: Name, exchange: securityOf(symbol)?.exchange, type: SecurityTypeName }] : [];
    }),
  );

// Daily bars, as traded. Eastmoney's own adjustment subtracts dividends, which takes old prices below zero.
const DAILY = 'klt=101&fqt=0&beg=0&end=20500101&fields1=f1,f2,f3,f4,f5,f6&fields2=f51,f52,f53,f54,f55,f56';

/** Shanghai, Shenzhen, Beijing and Hong Kong, from a host that mainland China can reach. */
export function createEastmoney(gateway: Gateway): LiveSource {
  const host = {
    name: 'Eastmoney',
    origin: 'https://push2his.eastmoney.com',
    mirror: gateway.env.FINBAYES_EASTMONEY_BASE_URL,
    // Eastmoney publishes no limit, and drops the connections of an address that asks often.
    rate: { requests: 6, seconds: 3 },
  };
  // Searches go to another server, whose failure must not pause the prices.
  const [client, searcher] = [gateway.client(host), gateway.client(host)];
  const histories = gateway.cache<Series>('eastmoney/history');

  function payoutsOf({ code }: Security, signal: AbortSignal) {
    const filter = `(SECURITY_CODE="${code}")`;
    const query = new URLSearchParams({ reportName: 'RPT_SHAREBONUS_DET', columns: 'ALL', filter, pageSize: '500' });
    return client.found(`https://datacenter-web.eastmoney.com/api/data/v1/get?${query}`, payoutsAnswer, signal);
  }

  async function load(symbol: string, signal: AbortSignal) {
    const security = securityOf(symbol);
    if (!security) throw unknownSymbol('eastmoney', symbol);
    const answer = await client.json(`/api/qt/stock/kline/get?secid=${security.secid}&${DAILY}`, klineAnswer, signal);
    if (!answer?.data?.klines.length) throw unknownSymbol('eastmoney', symbol);
    const payouts = security.isShare ? await payoutsOf(security, signal) : undefined;
    return seriesOf(symbol, security, answer.data, payouts);
  }

  const read = async (symbol: string, freshFor: (series: Series) => number, signal: AbortSignal) =>
    attemptOf(await histories.read({ key: symbol, signal, freshFor, load: (shared) => load(symbol, shared) }));

  return {
    name: 'eastmoney',
    covers: (symbol) => securityOf(symbol) !== undefined,
    history: (symbol, to, signal) => read(symbol, historyFreshness(to), signal),
    recent: (symbol, signal) => read(symbol, () => 1, signal),
    search: gateway.cached({ kind: 'eastmoney/search', freshFor: A_DAY, ignoreCase: true }, (input, signal) => {
      const query = new URLSearchParams({ input, type: '14', count: '8' });
      return searcher.found(`https://searchapi.eastmoney.com/api/suggest/get?${query}`, suggestAnswer, signal);
    }),
  };
}
