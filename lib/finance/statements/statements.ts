import { daysBetween } from '@/lib/base/days';
import { groupBy } from '@/lib/base/lists';
import { currencyOf, type Fact, type FactsByLine, factsByLine, lastFiled } from './facts';
import { periodsOf, twelveMonths } from './periods';
import { withRatios } from './ratios';

/** Whatever was filed before `date` is in the old shares. `ratio` is new shares for each old one. */
type ShareSplit = { date: string; ratio: number };

// The smallest stock dividend that is told apart from a corrected count.
const MIN_CHANGE = 0.04;

const since = (filed: string, splits: ShareSplit[]) =>
  splits.reduce((product, { date, ratio }) => (filed < date ? product * ratio : product), 1);

const threeDigits = (ratio: number) => Number(ratio.toPrecision(3));

/** Each fact that an earlier filing also gave, with that earlier version, by the date of the later filing. */
function repeats(facts: Fact[]) {
  const pairs = [...groupBy(facts, ({ concept, start, end }) => `${concept}/${start}/${end}`).values()].flatMap(
    (versions) => versions.slice(1).map((now, index) => ({ now, before: versions[index] as Fact })),
  );
  return groupBy(pairs, ({ now }) => now.filed);
}

/**
 * A filing after a split restates its earlier periods, so the filings themselves show each split: a share count is
 * multiplied, and earnings per share are divided by the same ratio. A count alone may only have been scaled wrongly.
 */
function splitsIn({ eps, dilutedShares, sharesOutstanding }: FactsByLine): ShareSplit[] {
  const earnings = repeats(eps);
  const splits: ShareSplit[] = [];
  const counts = [...repeats([...dilutedShares, ...sharesOutstanding])].sort(([a], [b]) => a.localeCompare(b));
  for (const [date, pairs] of counts) {
    const explainsEarnings = (ratio: number) =>
      earnings.get(date)?.some(({ now, before }) => {
        const known = since(before.filed, splits);
        const missBy = (divisor: number) => Math.abs(before.value / divisor - now.value);
        // Both figures were rounded to the cent.
        const rounding = 0.005 + 0.005 / (known * ratio) + 0.01 * Math.abs(now.value);
        return missBy(known * ratio) <= rounding && missBy(known * ratio) < missBy(known);
      });
    const ratio = pairs
      .map(({ now, before }) => now.value / (before.value * since(before.filed, splits)))
      .filter((each) => each > 0 && Number.isFinite(each) && Math.abs(each - 1) >= MIN_CHANGE)
      .map((each) => (each > 1 ? threeDigits(each) : 1 / threeDigits(1 / each)))
      .find(explainsEarnings);
    if (ratio) splits.push({ date, ratio });
  }
  return splits;
}

/** Every count and per-share figure in the shares that there are after all of `splits`. */
function afterSplits(lines: FactsByLine, splits: ShareSplit[]): FactsByLine {
  const scaled = (facts: Fact[], power: 1 | -1) =>
    facts.map((fact) => ({ ...fact, value: fact.value * since(fact.filed, splits) ** power }));
  return {
    ...lines,
    eps: scaled(lines.eps, -1),
    dilutedShares: scaled(lines.dilutedShares, 1),
    sharesOutstanding: scaled(lines.sharesOutstanding, 1),
  };
}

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
