import { z } from 'zod';
import { type CallContext, defineTool } from '@/lib/agent/tools/tool';
import { yearsBefore } from '@/lib/days';
import { AppError } from '@/lib/errors';
import { benchmarkOf } from '../analytics/benchmarks';
import { drawdowns, fallsOf, maxDrawdown } from '../analytics/drawdown';
import { type Close, growthOf, periodsPerYear, returnsOf, worstStretch } from '../analytics/returns';
import * as measure from '../analytics/risk';
import { rounded } from '../analytics/statistics';
import { withDividends } from '../analytics/total-return';
import type { FinanceContext } from '../context';
import { type Range, type Series, symbol, within } from '../series';
import { provenanceOf, withNotes } from './provenance';
import { day, rangeOf } from './range';

const DEFAULT_YEARS = 5;
const MIN_RETURNS = 20;
const FALLS_SHOWN = 3;

/** The benchmark's own figures cover the days that it shares with the symbol's range. */
function againstBenchmark(closes: Close[], benchmark: Series) {
  const bars = within(benchmark.bars, { from: closes[0]?.date, to: closes.at(-1)?.date });
  const { perYear, returns } = measure.pairedReturns([closes, bars]);
  const [own = [], market = []] = returns;
  if (own.length < MIN_RETURNS) return undefined;
  const { listing, origin } = provenanceOf(benchmark, bars);
  const figures = {
    ...listing,
    source: origin.source,
    adjustedFor: origin.adjustedFor,
    dataEnds: origin.dataEnds,
    note: origin.note,
    from: bars[0]?.date,
    to: bars.at(-1)?.date,
    volatility: measure.volatility(returnsOf(bars), periodsPerYear(bars)),
    maxDrawdown: maxDrawdown(bars),
  };
  const link = { beta: measure.beta(own, market), correlation: measure.correlation(own, market) };
  return { ...link, betaPeriodsPerYear: perYear, benchmark: figures };
}

function riskOf(series: Series, range: Range, riskFree: number, benchmark: Series | undefined) {
  const history = within(series.bars, { to: range.to });
  const to = (history.at(-1) as Close).date;
  const closes = within(history, { from: range.from ?? yearsBefore(to, DEFAULT_YEARS) });
  const returns = returnsOf(closes);
  if (returns.length < MIN_RETURNS) {
    const found = `${series.symbol} has ${returns.length} returns in that range`;
    throw new AppError('bad_request', `${found}, and risk needs ${MIN_RETURNS}. Pass an earlier from.`);
  }
  const perYear = periodsPerYear(closes);
  const [falls, depths] = [fallsOf(closes), drawdowns(closes)];
  const { listing, origin } = provenanceOf(series, closes);
  const skipped = closes.length - 1 - returns.length;
  const figures = {
    from: (closes[0] as Close).date,
    to,
    periodsPerYear: perYear,
    ...growthOf(closes),
    volatility: measure.volatility(returns, perYear),
    sharpe: measure.sharpe(returns, perYear, riskFree),
    sortino: measure.sortino(returns, perYear, riskFree),
    valueAtRisk95: measure.valueAtRisk(returns, 0.95),
    valueAtRisk99: measure.valueAtRisk(returns, 0.99),
    expectedShortfall95: measure.expectedShortfall(returns, 0.95),
    worstPeriod: worstStretch(closes, 1),
    worstYear: worstStretch(closes, perYear),
    maxDrawdown: falls[0]?.depth ?? 0,
    belowPeak: depths.at(-1) ?? 0,
    fallsOf20Percent: falls.filter(({ depth }) => depth <= -0.2).length,
    falls: falls.slice(0, FALLS_SHOWN),
    allHistory: { from: (history[0] as Close).date, worstFall: fallsOf(history)[0] },
    ...(benchmark && againstBenchmark(closes, benchmark)),
  };
  return {
    ...listing,
    ...rounded(figures),
    riskFree,
    ...withNotes(origin, [
      skipped > 0 && `Steps at prices not above zero: ${skipped}. Volatility, value at risk and beta leave them out.`,
      returns.length < 100 && `Only ${returns.length} returns: the value at risk rests on a handful of them.`,
    ]),
    series: { dates: closes.map(({ date }) => date), drawdowns: rounded(depths) },
  };
}

export type Risk = ReturnType<typeof riskOf>;

export const risk = defineTool({
  name: 'risk',
  description:
    'How risky one symbol has been: volatility, drawdowns with their recovery, one-period value at risk (VaR), Sharpe, and beta against an index. Figures are fractions; losses are negative. With no dates, five years.',
  effect: 'read',
  deferred: true,
  input: z.object({
    symbol,
    from: day,
    to: day,
    benchmark: symbol.optional().describe("Default: its market's main index"),
    riskFree: z.number().min(-0.05).max(0.5).default(0).describe('Yearly, as a fraction: 0.04 is 4%'),
  }),
  async run(input, { prices, signal }: CallContext & FinanceContext) {
    const range = rangeOf(input);
    const index = input.benchmark ?? benchmarkOf(input.symbol);
    const [series, benchmark] = await Promise.all([
      prices.daily(input.symbol, range, signal),
      prices.daily(index, range, signal).catch((error) => {
        // The rest stands without an index that nobody asked for.
        if (input.benchmark || !(error instanceof AppError)) throw error;
        return undefined;
      }),
    ]);
    const output = riskOf(withDividends(series), range, input.riskFree, benchmark && withDividends(benchmark));
    return withNotes(output, [!output.benchmark && `No beta: too few prices of ${index} on these dates.`]);
  },
  summarize: ({ series: _, ...figures }: Risk) => figures,
});
