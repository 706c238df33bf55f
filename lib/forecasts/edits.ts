import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { forecastRulings, forecasts, forecastTerms } from '@/db/schema/forecasts';
import { today } from '@/lib/base/days';
import { AppError } from '@/lib/base/errors';
import { wellFormed } from '@/lib/base/text';
import type { FinanceContext } from '@/lib/finance/context';
import { recordAudit } from '@/lib/log/audit';
import { appendUpdate, type Forecast, probability, writeOutcome } from './ledger';
import { type ForecastDetail, findForecast, noSuchForecast } from './read';
import { checkDayAhead } from './rules/releases';
import { alreadyKnown, type Reading } from './rules/rule';
import { judge } from './terms';

const answer = z.enum(['yes', 'no', 'void']);

export const rulingInput = z.strictObject({
  /** `open` takes an outcome back. */
  ruling: z.enum([...answer.options, 'open']),
  /** A correction names what it corrects, so that a ruling from a stale page overturns nothing. */
  replaces: answer.optional(),
  note: z.string().trim().max(2000).transform(wellFormed).optional(),
});

const OUTCOMES = { yes: 1, no: 0, void: null } as const;

function rulingOf({ status, outcome }: Forecast) {
  if (status !== 'resolved') return status;
  return outcome ? 'yes' : 'no';
}

/** Leaves the forecast as if it had never been closed, for the data or a person to settle again. */
async function reopen(db: Database, { id, kind }: Forecast) {
  if (kind === 'backtest') throw new AppError('conflict', 'backtest_not_reopened');
  const scores = { firstProbability: null, brier: null, logLoss: null, userBrier: null, recalibratedBrier: null };
  await db
    .update(forecasts)
    .set({ status: 'open', outcome: null, knownOn: null, closedAt: null, ...scores })
    .where(eq(forecasts.id, id));
  await db
    .update(forecastTerms)
    .set({ hold: null, checkedAt: null, evidence: null })
    .where(eq(forecastTerms.forecastId, id));
}

/** A person resolves, voids, corrects or reopens a forecast. A correction leaves what the data had said on record. */
export async function ruleOn(db: Database, ownerId: string, id: string, given: z.output<typeof rulingInput>) {
  const { ruling, replaces, note } = given;
  await db.transaction(async () => {
    const [forecast] = await db
      .select()
      .from(forecasts)
      .where(and(eq(forecasts.id, id), eq(forecasts.ownerId, ownerId)))
      .for('update');
    if (!forecast) throw noSuchForecast();
    if (forecast.kind === 'imported') throw new AppError('conflict', 'correct_the_file');
    const current = rulingOf(forecast);
    if (current !== (replaces ?? 'open') || current === ruling) {
      throw new AppError('conflict', 'same_ruling', { ruling: current });
    }
    if (replaces && !note) throw new AppError('bad_request', 'correction_needs_note');
    const isLate = forecast.resolvesOn && forecast.resolvesOn < today();
    const knownOn = forecast.knownOn ?? ((isLate && forecast.resolvesOn) || today());
    await (ruling === 'open' ? reopen(db, forecast) : writeOutcome(db, forecast, OUTCOMES[ruling], knownOn));
    await db.insert(forecastRulings).values({ forecastId: id, ruling, replaces, note: note || null });
    const action = replaces ? 'forecast.corrected' : 'forecast.judged';
    const detail = { ...(replaces && { from: replaces }), to: ruling };
    await recordAudit(db, { ownerId, by: 'person', action, target: id, detail });
  });
  return findForecast(db, ownerId, id);
}

export const ownProbability = z.strictObject({ probability });

/** Refuses a new probability once the deadline has passed or the data has the answer, on the views' day. */
export async function checkUndecided(views: FinanceContext, forecast: ForecastDetail, signal: AbortSignal) {
  const { rule, terms, madeOn, resolvesOn } = forecast;
  if (!rule || !terms || !resolvesOn) throw new AppError('conflict', 'imported_is_fixed');
  if (resolvesOn < views.today) throw new AppError('conflict', 'deadline_passed', { date: resolvesOn });
  if (rule.kind === 'fred') checkDayAhead(rule, terms.opening[0] as Reading, views.today);
  const verdict = await judge(views, { rule, opening: terms.opening, madeOn, resolvesOn }, signal);
  if (!('hold' in verdict)) throw alreadyKnown('already_settled', { date: verdict.knownOn });
  if (verdict.hold.reason === 'unsettled') throw alreadyKnown('already_closed');
}

type Giving = { ownerId: string; id: string; probability: number; signal: AbortSignal };

/** The user's own probability. They live today, so it stands from now, on a backdated forecast too. */
export async function giveProbability(db: Database, views: FinanceContext, giving: Giving) {
  const { ownerId, id, probability, signal } = giving;
  await checkUndecided(views, await findForecast(db, ownerId, id), signal);
  await db.transaction(async () => {
    await appendUpdate(db, id, 'person', new Date(), { probability });
    await recordAudit(db, { ownerId, by: 'person', action: 'forecast.estimated', target: id });
  });
  return findForecast(db, ownerId, id);
}
