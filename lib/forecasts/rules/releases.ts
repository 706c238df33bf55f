import { daysBetween } from '@/lib/base/days';
import { AppError } from '@/lib/base/errors';
import { periodsPerYear } from '@/lib/finance/analytics/returns';
import type { FinanceContext } from '@/lib/finance/context';
import type { Span } from './prices';
import { alreadyKnown, passes, type Reading, type RuleOf, type Verdict } from './rule';

type Economy = FinanceContext['economy'];

/** Between two figures of a daily series. A weekly one that skips a week has a longer gap. */
const LONGEST_HOLIDAY_DAYS = 7;

/** A period that FRED will never have would keep its forecast open for good. */
function fitsCalendar(period: string, recent: string[]): boolean {
  const weekday = (date: string) => new Date(date).getUTCDay();
  if (!recent.every((date) => date.endsWith('-01'))) return recent.some((date) => weekday(date) === weekday(period));
  return recent.length < 12 ? period.endsWith('-01') : recent.some((date) => date.slice(5) === period.slice(5));
}

/** A daily figure is a price or a rate, which anyone can look up days before FRED has it. */
export function checkDayAhead({ period }: RuleOf<'fred'>, { daily }: Reading, today: string) {
  if (daily && period < today) throw alreadyKnown('period_over', { period });
}

export async function openRelease(rule: RuleOf<'fred'>, span: Span, economy: Economy, signal: AbortSignal) {
  const { madeOn, resolvesOn } = span;
  const { symbol, period } = rule;
  const { name, unit, observations } = await economy.series(symbol, signal);
  const last = observations.at(-1);
  if (!last) throw new AppError('unprocessable', 'no_figures', { symbol });
  if (period <= last.date) throw alreadyKnown('already_released', { symbol, date: last.date });
  const daily = (observations.length > 1 && periodsPerYear(observations) >= 252) || undefined;
  const start: Reading = { symbol, name, source: 'fred', ...last, unit, daily };
  checkDayAhead(rule, start, madeOn);
  const recent = observations.slice(-12).map(({ date }) => date);
  if (period > resolvesOn || !fitsCalendar(period, recent)) {
    throw new AppError('bad_request', 'no_figure_by_then', { symbol, period, periods: recent.slice(-3).join(', ') });
  }
  return start;
}

/** By the first release, also one that comes late. Revisions change nothing. */
export async function judgeRelease(
  { symbol, period, op, value }: RuleOf<'fred'>,
  start: Reading,
  { madeOn }: Span,
  { economy, today }: FinanceContext,
  signal: AbortSignal,
): Promise<Verdict> {
  const { observations } = await economy.series(symbol, signal);
  const last = observations.findLast(({ date }) => date <= period)?.date ?? '';
  const next = observations.find(({ date }) => date > period)?.date;
  // A later figure shows that the period was passed over. As with prices, a holiday takes the close before it.
  const isSkipped = next && last < period;
  if (isSkipped && (daysBetween(last, next) > LONGEST_HOLIDAY_DAYS || last <= start.date || last < madeOn)) {
    return { outcome: null, knownOn: today, evidence: { readings: [], voided: 'no_figure' } };
  }
  const release = await economy.firstRelease(symbol, isSkipped ? last : period, signal);
  if (!release) return { hold: { reason: 'unreleased', symbol, date: period } };
  if (release.unit !== start.unit) return { hold: { reason: 'restated', symbol, date: start.date } };
  return {
    outcome: passes(release.value, op, value) ? 1 : 0,
    knownOn: release.releasedOn,
    evidence: { readings: [{ ...start, date: release.date, value: release.value }] },
  };
}
