import { z } from 'zod';
import type { Database } from '@/db/database';
import { AppError } from '@/lib/errors';
import type { FinanceContext } from '@/lib/finance/context';
import { recordAudit } from '@/lib/log/audit';
import { appendUpdate, probability } from './ledger';
import { type ForecastDetail, findForecast } from './read';
import { checkDayAhead } from './rules/releases';
import { alreadyKnown, type Reading } from './rules/verdict';
import { judge } from './terms';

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
