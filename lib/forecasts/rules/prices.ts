import type { Bar } from '@/db/schema/prices';
import { dayAfter, daysBetween } from '@/lib/base/days';
import { AppError } from '@/lib/base/errors';
import { suspectJumps, withoutNoise } from '@/lib/finance/analytics/moves';
import { periodsPerYear } from '@/lib/finance/analytics/returns';
import { adjustForSplits, lastDate, type Series, splitFactor, within } from '@/lib/finance/series';
import type { Evidence, Hold, Reading, Verdict } from './rule';
import { type PriceRule, passes } from './rule';
import { isHoliday, weekdayOf } from './trading-days';

/** No exchange closes for longer, not even for the lunar new year. */
export const LONGEST_CLOSURE_DAYS = 14;
/** An adjustment for dividends moves an old close by less than this, and a split by more. */
const RESTATED_BY = 0.05;

export type Span = { madeOn: string; resolvesOn: string };

type Leg = { reading: Reading; change: number; touched: boolean; splits: NonNullable<Evidence['splits']> };

export const finishedBars = ({ bars, unfinished }: Series) => bars.filter(({ date }) => date !== unfinished);

export const extremeOf = (bar: Bar, side: PriceRule['op']) =>
  side === 'above' ? Math.max(bar.high || bar.close, bar.close) : Math.min(bar.low || bar.close, bar.close);

export const touches = (bar: Bar, { op, value }: PriceRule) => !passes(value, op, withoutNoise(extremeOf(bar, op)));

/** The close that a forecast starts from. */
export function startOf(series: Series, date?: string): Reading {
  const { symbol, name, source, currency } = series;
  const bar = within(finishedBars(series), { to: date }).at(-1);
  if (!bar || periodsPerYear(series.bars.slice(-60)) < 252) {
    throw new AppError('unprocessable', 'no_daily_closes', { symbol });
  }
  const value = withoutNoise(bar.close);
  return { symbol, name, source, date: bar.date, value, unit: currency, sharesOn: lastDate(series) };
}

/** Whether the market may have traded on a day that has no bar. A feed lists the days that it lost, and a file does not. */
function mayHaveTraded({ symbol, source, blanks = [] }: Series, recent: Bar[]): (day: string) => boolean {
  if (source !== 'import') return (day) => blanks.includes(day);
  const week = new Set(recent.map(({ date }) => weekdayOf(date)));
  if (week.size < 5) for (const weekday of [1, 2, 3, 4, 5]) week.add(weekday);
  return (day) => week.has(weekdayOf(day)) && !isHoliday(symbol, day);
}

/** Why the bars up to `end` cannot be trusted to tell the close on the deadline, or that nothing was touched. */
function missing(rule: PriceRule, series: Series, path: Bar[], deadline: string): Omit<Hold, 'symbol'> | undefined {
  const end = (path.at(-1) as Bar).date;
  const next = series.bars.find(({ date }) => date > end)?.date;
  if (end < deadline && !next) return { reason: 'prices_end', date: end };
  if (next && next <= deadline) return { reason: 'unfinished', date: next };
  const recent = within(series.bars, { to: next ?? end }).slice(-60);
  const longest = periodsPerYear(recent) === 252 ? LONGEST_CLOSURE_DAYS : 1;
  const needed = (rule.kind === 'touch' ? path : path.slice(-1)).map(({ date }) => date);
  if (next && end < deadline) needed.push(next);
  const isLost = mayHaveTraded(series, recent);
  const gap = needed.find((date, index) => {
    const days = daysBetween(date, needed[index + 1] ?? date);
    const between = Array.from({ length: days - 1 }, (_, count) => dayAfter(date, count + 1));
    return days > longest || between.some((day) => day <= deadline && isLost(day));
  });
  return gap ? { reason: 'gap', date: gap } : undefined;
}

function follow(rule: PriceRule, start: Reading, series: Series, { madeOn, resolvesOn }: Span): Leg | { hold: Hold } {
  const { symbol, sharesOn = start.date } = start;
  const held = (hold: Omit<Hold, 'symbol'>) => ({ hold: { ...hold, symbol } });
  const ratio = 1 / splitFactor(series.splits, sharesOn);
  const finished = within(series.bars, { from: start.date, to: resolvesOn }).filter(
    ({ date }) => date !== series.unfinished,
  );
  const bars = adjustForSplits(finished, [{ date: '9999', ratio }]);
  const [first] = bars;
  const isSame =
    first?.date === start.date && Math.abs(first.close - start.value) <= RESTATED_BY * Math.abs(start.value);
  if (!isSame) return held({ reason: 'restated', date: start.date });

  const canTouch = ({ date }: Bar) => rule.kind === 'touch' && date > start.date && date >= madeOn;
  const touch = bars.find((bar) => canTouch(bar) && touches(bar, rule));
  const path = within(bars, { to: touch?.date });
  const end = path.at(-1) as Bar;
  const value = withoutNoise(touch ? extremeOf(touch, rule.op) : end.close);
  // A stray high or low is a jump too. Where the source tells no splits, so is a step as small as five for four.
  const [jump] = suspectJumps([...path, { date: end.date, close: value }], series.adjustedFor === 'none' ? 1.2 : 1.8);
  if (jump) return held({ reason: 'suspect', date: jump.date });
  const lack = !touch && missing(rule, series, path, resolvesOn);
  if (lack) return held(lack);

  const splits = series.splits.filter(({ date }) => date > sharesOn && date <= end.date);
  return {
    reading: { ...start, date: end.date, value },
    // From the same copy as the end, in case both were adjusted since. Rounded, so that 110 over 100 is exactly 10%.
    change: Number((value / withoutNoise(first.close) - 1).toFixed(9)),
    touched: Boolean(touch),
    splits: splits.map((split) => ({ symbol, ...split })),
  };
}

/** `series` holds today's copy of each start's pinned source, in the same order. */
export function judgePrices(rule: PriceRule, starts: Reading[], series: Series[], span: Span): Verdict {
  const legs: Leg[] = [];
  for (const [index, start] of starts.entries()) {
    const leg = follow(rule, start, series[index] as Series, span);
    if ('hold' in leg) return leg;
    legs.push(leg);
  }
  const [own, other] = legs as [Leg, Leg?];
  const evidence = { readings: legs.map(({ reading }) => reading), splits: legs.flatMap(({ splits }) => splits) };
  const knownOn = own.touched ? own.reading.date : span.resolvesOn;
  if (legs.every(({ reading }, index) => reading.date === starts[index]?.date)) {
    return { outcome: null, knownOn, evidence: { ...evidence, voided: 'no_session' } };
  }
  const happened = {
    close: passes(own.reading.value, rule.op, rule.value),
    touch: own.touched,
    return: passes(own.change, rule.op, rule.value),
    outperform: passes(own.change, rule.op, other?.change ?? 0),
  }[rule.kind];
  return { outcome: happened ? 1 : 0, knownOn, evidence };
}
