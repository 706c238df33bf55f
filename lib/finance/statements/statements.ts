import { daysBetween } from '@/lib/days';
import { currencyOf, type Fact, factsByLine, lastFiled } from './facts';
import { periodsOf, twelveMonths } from './periods';
import { withRatios } from './ratios';
import { afterSplits, type ShareSplit, splitsIn } from './splits';

/**
 * A company's statements from the facts that are known, newest first, in one currency and in one size of share.
 * `marketSplits` are the listing's. Only those after the last filing count: the filings show the others.
 */
export function statementsOf(facts: Fact[], marketSplits: ShareSplit[] = []) {
  const currency = currencyOf(facts);
  if (!currency) return undefined;
  const asFiled = factsByLine(facts, currency);
  const filed = lastFiled(asFiled.eps) || lastFiled(facts);
  const shown = splitsIn(asFiled);
  // A report may be restated for a split some days before the market sees it.
  const isShown = (split: ShareSplit) =>
    shown.some(({ date, ratio }) => date === filed && ratio === split.ratio && daysBetween(date, split.date) < 45);
  const splits = [...shown, ...marketSplits.filter((split) => split.date > filed && !isShown(split))];
  const lines = afterSplits(asFiled, splits);
  const years = periodsOf(lines, 'annual');
  const quarters = periodsOf(lines, 'quarterly');
  const trailing = quarters.flatMap((_, index) => twelveMonths(quarters.slice(index)) ?? []);
  // A fiscal year is the last twelve months too, and exact where a sum of quarters is rounded.
  const twelves = [...years, ...trailing].sort((a, b) => b.end.localeCompare(a.end));
  return {
    currency,
    annual: years.map((year) => withRatios(year, years)),
    quarterly: quarters.map((quarter) => withRatios(quarter, quarters)),
    ttm: twelves[0] && withRatios(twelves[0], twelves),
    splits,
  };
}
