import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalTicker } from './tickers';

test.each(
  Object.entries({
    '600519.SS': ['600519', '600519.sh', 'sh600519', 'SH.600519', '６００５１９'],
    '000001.SZ': ['000001', 'SZ000001'],
    '000001.SS': ['000001.SH', 'sh000001'],
    '300750.SZ': ['300750'],
    '510300.SS': ['510300'],
    '920002.BJ': ['920002'],
    '0700.HK': ['700.HK', '00700.hk', '00700', '0700', 'hk00700'],
    '9988.HK': ['09988', '09988.HK'],
    '80700.HK': [],
    'BRK-B': ['brk.b'],
    'BP.L': [],
    '7203.T': [],
    '005930.KS': [],
  }),
)('%s is also written %j', (ticker, spellings) => {
  expect(new Set([ticker, ...spellings].map(canonicalTicker))).toEqual(new Set([ticker]));
});

test('a ticker that was respelled is not respelled again', () => {
  const ticker = fc
    .stringMatching(/^(sh|SZ|bj|HK|[a-c]{1,3})?\.?\d{0,7}(\.(SH|SS|SZ|BJ|HK|A|B|L))?$/)
    .map(canonicalTicker);
  fc.assert(
    fc.property(ticker, (once) => canonicalTicker(once) === once),
    { seed: 1, numRuns: 1000 },
  );
});
