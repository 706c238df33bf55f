import type { Series } from '../series';
import { A_DAY } from './cache';
import { klineAnswer, payoutsAnswer, type Security, securityOf, seriesOf, suggestAnswer } from './eastmoney-answers';
import type { Gateway } from './gateway';
import { attemptOf, type Found, historyFreshness, type LiveSource, unknownSymbol } from './live';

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
  const searches = gateway.cache<Found[]>('eastmoney/search');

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
    search(query, signal) {
      const parameters = new URLSearchParams({ input: query, type: '14', count: '8' });
      const url = `https://searchapi.eastmoney.com/api/suggest/get?${parameters}`;
      const load = (shared: AbortSignal) => searcher.found(url, suggestAnswer, shared);
      return searches.read({ key: query.toLowerCase(), signal, freshFor: A_DAY, load });
    },
  };
}
