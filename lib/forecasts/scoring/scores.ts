import type { SQL } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { dayAfter } from '@/lib/days';
import { ratio, sum } from '@/lib/finance/analytics/statistics';
import { ENOUGH, type Interval, ratioInterval, shareInterval } from './intervals';
import { added, BINS, grouped, type Sums, type Tallied, type Tally, tally } from './tallies';

const TREND_POINTS = 24;

const byPeriod = (tallies: Tally[]) => grouped(tallies, ({ period }) => period).map(([, members]) => added(members));

function binsOf(tallies: Tally[]) {
  return grouped(tallies, ({ bin }) => bin).map(([bin, members]) => {
    const { count, probability, happened } = added(members);
    const interval = shareInterval(byPeriod(members).map((sums) => ({ above: sums.happened, below: sums.count })));
    const edges = { from: bin / BINS, to: (bin + 1) / BINS };
    return { ...edges, forecast: probability / count, observed: happened / count, count, interval };
  });
}

function verdictOn(interval: Interval | null): 'better' | 'worse' | 'unclear' | 'too_few' {
  if (!interval) return 'too_few';
  if (interval[0] > 0) return 'better';
  return interval[1] < 0 ? 'worse' : 'unclear';
}

/** Skill is the share of the other's Brier score that is saved, on the questions that both answered. */
function compare(periods: Sums[], pair: (sums: Sums) => [count: number, own: number, other: number]) {
  const parts = periods.map(pair).flatMap(([count, above, below]) => (count ? { count, above, below } : []));
  const count = sum(parts.map((part) => part.count));
  if (!count) return null;
  const brier = sum(parts.map(({ above }) => above)) / count;
  const otherBrier = sum(parts.map(({ below }) => below)) / count;
  const shares = count < ENOUGH.forecasts ? null : ratioInterval(parts);
  const interval: Interval | null = shares && [1 - shares[1], 1 - shares[0]];
  return {
    count,
    brier,
    otherBrier,
    skill: ratio(otherBrier - brier, otherBrier),
    interval,
    verdict: verdictOn(interval),
  };
}

function trendOf({ tallies, start, days }: Tallied) {
  const joined = Math.ceil((Math.max(0, ...tallies.map(({ period }) => period)) + 1) / TREND_POINTS);
  return grouped(tallies, ({ period }) => Math.floor(period / joined)).map(([index, members]) => {
    const { count, brier, baselineCount, baselineBrier, recalibratedBrier } = added(members);
    return {
      from: dayAfter(start, index * joined * days),
      to: dayAfter(start, (index + 1) * joined * days - 1),
      count,
      brier: brier / count,
      recalibratedBrier: recalibratedBrier / count,
      // Over other questions it would be no yardstick.
      baselineBrier: baselineCount === count ? baselineBrier / count : null,
    };
  });
}

/** A score is null where nothing is resolved, and an interval where too little is. */
function scoresOf(tallied: Tallied) {
  const periods = byPeriod(tallied.tallies);
  const { count, happened, brier, logLoss } = added(periods);
  const bins = binsOf(tallied.tallies);
  const enough = count >= ENOUGH.forecasts && periods.length >= ENOUGH.periods;
  const rate = happened / count;
  const overBins = (value: (bin: (typeof bins)[number]) => number) =>
    ratio(sum(bins.map((bin) => bin.count * value(bin))), count);
  const intervalOf = (score: keyof Sums) =>
    enough ? ratioInterval(periods.map((sums) => ({ above: sums[score], below: sums.count }))) : null;
  const constantBrier = (sums: Sums) => sums.happened * (1 - rate) ** 2 + (sums.count - sums.happened) * rate ** 2;
  return {
    count,
    periods: periods.length,
    periodDays: tallied.days,
    enough,
    baseRate: ratio(happened, count),
    brier: ratio(brier, count),
    brierInterval: intervalOf('brier'),
    logLoss: ratio(logLoss, count),
    logLossInterval: intervalOf('logLoss'),
    ece: overBins(({ forecast, observed }) => Math.abs(forecast - observed)),
    reliability: overBins(({ forecast, observed }) => (forecast - observed) ** 2),
    resolution: overBins(({ observed }) => (observed - rate) ** 2),
    uncertainty: overBins(() => rate * (1 - rate)),
    bins,
    against: {
      baseline: compare(periods, (sums) => [sums.baselineCount, sums.brierBesideBaseline, sums.baselineBrier]),
      user: compare(periods, (sums) => [sums.userCount, sums.brierBesideUser, sums.userBrier]),
      /** Always saying how often these events happened, which only hindsight knows. */
      constant: compare(periods, (sums) => [sums.count, sums.brier, constantBrier(sums)]),
    },
    /** The recalibrated probabilities against the raw ones. */
    recalibration: compare(periods, (sums) => [sums.count, sums.recalibratedBrier, sums.brier]),
    trend: trendOf(tallied),
  };
}

export type Scores = ReturnType<typeof scoresOf>;

/** The scores of the resolved forecasts that fit. The condition names the owner and one kind. */
export const scoreForecasts = async (db: Database, condition: SQL | undefined): Promise<Scores> =>
  scoresOf(await tally(db, condition));
