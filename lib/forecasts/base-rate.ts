import type { Bar } from '@/db/schema/prices';
import { daysBetween } from '@/lib/base/days';
import { suspectJumps } from '@/lib/finance/analytics/moves';
import { aligned, periodsPerYear } from '@/lib/finance/analytics/returns';
import { deviation, rounded } from '@/lib/finance/analytics/statistics';
import type { Series } from '@/lib/finance/series';
import { bounded } from './belief';
import { extremeOf } from './rules/prices';
import type { Reading } from './rules/rule';
import { type PriceRule, passes } from './rules/rule';
import { weekdayOf } from './rules/trading-days';
import { wilson } from './scoring/intervals';

const YEARS = 20;
const MIN_RETURNS = 20;
/** The volatility model counts as this many independent windows when the two estimates are blended. */
const MODEL_WEIGHT = 20;
const Z_90 = 1.645;
/** A barrier that is watched only at the close acts as one this many daily deviations further (Broadie et al. 1997). */
const CLOSES_ONLY = 0.5826;

/** Trading days after `from`, up to and with `to`. Holidays to come are not known, and count. */
export function sessionsBetween(bars: Bar[], from: string, to: string): number {
  const open = new Set(bars.slice(-30).map(({ date }) => weekdayOf(date)));
  if (bars.length < 30) for (const weekday of [1, 2, 3, 4, 5]) open.add(weekday);
  const first = weekdayOf(from) + 1;
  const days = Array.from({ length: Math.max(0, daysBetween(from, to)) }, (_, index) => (first + index) % 7);
  return days.filter((weekday) => open.has(weekday)).length;
}

/** The chance that a standard normal value is above `z`, to 1e-7 (Abramowitz and Stegun, 26.2.17). */
export function normalTail(z: number): number {
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const series = t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  const tail = (Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)) * series;
  return z < 0 ? 1 - tail : tail;
}

/** Every price rule is one series against one level. For two symbols, the series is their ratio. */
function gaugeOf(rule: PriceRule, series: Series[], [start, other]: Reading[]) {
  const recent = series.map(({ bars }) => bars.slice(-YEARS * 252));
  const from = start?.value ?? 0;
  if (!other) return { bars: recent[0] ?? [], level: rule.kind === 'return' ? from * (1 + rule.value) : rule.value };
  const [own = [], theirs = []] = aligned(recent);
  const bars = own.map(({ date, close }, index) => ({ date, close: close / (theirs[index] as Bar).close }));
  return { bars, level: from / other.value };
}

/** The stretches with no suspect jump and no price at or below zero. */
function cleanStretches(bars: Bar[]): Bar[][] {
  const jumps = new Set(suspectJumps(bars).map(({ date }) => date));
  const stretches: Bar[][] = [[]];
  for (const bar of bars) {
    const isPriced = bar.close > 0 && Number.isFinite(bar.close);
    if (jumps.has(bar.date) || !isPriced) stretches.push([]);
    if (isPriced) stretches.at(-1)?.push(bar);
  }
  return stretches;
}

/** Overlapping windows share their days, so the sample is as large as the number that fit side by side. */
function frequencyOf(rule: PriceRule, stretches: Bar[][], multiple: number, steps: number) {
  const outcomes = stretches.flatMap((bars) => {
    const values = bars.map((bar) => (rule.kind === 'touch' ? extremeOf(bar, rule.op) : bar.close));
    return bars.slice(0, -steps).map(({ close }, index) => {
      const last = index + steps;
      for (let day = rule.kind === 'touch' ? index + 1 : last; day <= last; day++) {
        if (passes(values[day] as number, rule.op, close * multiple)) return true;
      }
      return false;
    });
  });
  const independent = Math.floor(outcomes.length / steps);
  if (independent === 0) return null;
  const frequency = outcomes.filter(Boolean).length / outcomes.length;
  return { frequency, interval90: wilson(frequency, independent, Z_90), windows: outcomes.length, independent };
}

/** A random walk of the log price with no drift. By reflection, a touch is twice as likely as a close beyond. */
function modelOf(rule: PriceRule, last: Bar, daily: number, multiple: number, steps: number): number {
  const distance = Math.log(multiple) * (rule.op === 'above' ? 1 : -1);
  const spread = daily * Math.sqrt(steps);
  if (rule.kind !== 'touch') return normalTail(distance / spread);
  return Math.min(1, 2 * normalTail((distance + (last.high ? 0 : CLOSES_ONLY * daily)) / spread));
}

/** What history and volatility alone say of a rule. Null where the prices are too few, or not above zero. */
export function baseRateOf(rule: PriceRule, series: Series[], opening: Reading[], resolvesOn: string) {
  const { bars, level } = gaugeOf(rule, series, opening);
  const last = bars.at(-1) as Bar;
  const perYear = periodsPerYear(bars.slice(-60));
  const stretches = cleanStretches(bars);
  const returns = stretches
    .flatMap((stretch) => stretch.slice(1).map(({ close }, index) => Math.log(close / (stretch[index] as Bar).close)))
    .slice(-perYear);
  const daily = deviation(returns);
  if (returns.length < MIN_RETURNS || !(daily > 0 && level > 0 && last.close > 0)) return null;

  const multiple = level / last.close;
  const sessions = sessionsBetween(bars, last.date, resolvesOn);
  const steps = Math.max(1, Math.round(perYear === 252 ? (sessions * 252) / 261 : sessions));
  const history = frequencyOf(rule, stretches, multiple, steps);
  const model = modelOf(rule, last, daily, multiple, steps);
  const { frequency = 0, independent = 0 } = history ?? {};
  const blend = (frequency * independent + model * MODEL_WEIGHT) / (independent + MODEL_WEIGHT);
  return rounded({
    probability: bounded(blend),
    moveNeeded: multiple - 1,
    tradingDays: steps,
    history: history && { ...history, from: (bars[0] as Bar).date, to: last.date },
    model: { probability: model, volatility: daily * Math.sqrt(perYear) },
  });
}

export type BaseRate = NonNullable<ReturnType<typeof baseRateOf>>;
