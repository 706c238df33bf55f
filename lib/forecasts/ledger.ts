import { createHash } from 'node:crypto';
import { and, asc, eq } from 'drizzle-orm';
import { z } from 'zod';
import { advisoryLock } from '@/db/advisory-lock';
import type { Database } from '@/db/database';
import { forecasts, forecastTerms, forecastUpdates, forecastWords } from '@/db/schema/forecasts';
import { rule } from '@/i18n/problem';
import { heldFacts } from '@/lib/agent/memory/write';
import { createSkills } from '@/lib/agent/skills/skills';
import { endOfDay } from '@/lib/base/days';
import { AppError } from '@/lib/base/errors';
import { sum } from '@/lib/finance/analytics/statistics';
import { describeRule } from './rules/rule';
import { recalibrate } from './scoring/recalibration';
import type { Draft } from './terms';

/**
 * One forecaster's scores for one question, from their updates in order. Each counts for as long as it stood before
 * `end`, so a change of mind at the last minute changes next to nothing, and one after `end` nothing at all.
 */
export function timeWeighted(updates: { probability: number; at: Date }[], end: Date, outcome: 0 | 1) {
  const starts = updates.map(({ at }) => Math.min(at.getTime(), end.getTime()));
  const spans = starts.map((start, index) => Math.max(0, (starts[index + 1] ?? end.getTime()) - start));
  const total = sum(spans);
  const weights = spans.map((span, index) => (total > 0 ? span / total : Number(index === 0)));
  const mean = (score: (probability: number) => number) =>
    sum(updates.map(({ probability }, index) => score(probability) * (weights[index] as number)));
  return {
    brier: mean((probability) => (probability - outcome) ** 2),
    logLoss: mean((probability) => -Math.log(outcome ? probability : 1 - probability)),
  };
}

// A refinement costs no bytes in a tool's schema. Certainty is refused because its log loss has no bound.
export const probability = z.number().refine((value) => value >= 0.001 && value <= 0.999, rule('not_probability'));

export type Forecast = typeof forecasts.$inferSelect;

/** A probability, and who gave it. The words are kept only with a run, and for as long as it is. */
export type Stated = {
  probability: number;
  model?: string | null;
  runId?: string;
  question?: string;
  reasoning?: string;
};

type LedgerScope = Pick<Forecast, 'ownerId'> & { kind: 'live' | 'backdated' | 'backtest'; backtestId?: string };

/** A return is another question from another start, and a judgement has nothing but its words. */
function digestOf({ rule, resolvesOn, opening }: Draft, question = ''): string {
  const start = rule.kind === 'return' || rule.kind === 'outperform' ? opening[0]?.date : '';
  const words = rule.kind === 'judgement' ? question.toLowerCase().replace(/[^\p{L}\p{N}<>=+%.-]/gu, '') : '';
  return createHash('sha256')
    .update(JSON.stringify([rule, resolvesOn, start, words]))
    .digest('base64url');
}

/** The built-in skills are left out, since they are no lessons. */
async function lessonsOf(db: Database, ownerId: string, asOf?: string) {
  const facts = await heldFacts(db, ownerId, asOf);
  const own = await createSkills(db, []).list(ownerId, asOf);
  return {
    memoryIds: facts.map(({ id }) => id),
    skillVersionIds: own.flatMap(({ enabled, version }) => (enabled && version) || []),
  };
}

/** Adds a probability to an open forecast. `at` is now, or the end of a past day. */
export function appendUpdate(db: Database, forecastId: string, by: 'agent' | 'person', at: Date, stated: Stated) {
  const { probability, model, runId, question, reasoning } = stated;
  return db.transaction(async () => {
    const [forecast] = by === 'agent' ? await db.select().from(forecasts).where(eq(forecasts.id, forecastId)) : [];
    const recalibrated = forecast && (await recalibrate(db, forecast, probability, at));
    const { rowCount } = await db
      .update(forecasts)
      .set(by === 'agent' ? { probability, recalibrated } : { userProbability: probability })
      .where(and(eq(forecasts.id, forecastId), eq(forecasts.status, 'open')));
    if (!rowCount) throw new AppError('conflict', 'forecast_closed');
    const [update] = await db
      .insert(forecastUpdates)
      .values({ forecastId, by, probability, recalibrated, at, model })
      .returning();
    if (!update || !runId) return;
    await db.insert(forecastWords).values({ updateId: update.id, forecastId, runId, question, reasoning });
  });
}

/** The open forecast of this question, unless it was updated after `at`: a past day must not learn of it. */
async function sameQuestion(db: Database, { ownerId, kind }: LedgerScope, digest: string, at: Date) {
  await advisoryLock(db, 'forecasts', ownerId);
  const { rows } = await db.raw<{ id: string }>(
    `select id from forecasts
     where id = any(array(select forecast_id from forecast_terms where digest = $1))
       and owner_id = $2 and kind = $3 and status = 'open'
       and $4 >= (select max(at) from forecast_updates where forecast_id = forecasts.id and by = 'agent')`,
    [digest, ownerId, kind, at],
  );
  return rows[0]?.id;
}

/** Enters a forecast. Outside a backtest, a question that is already open gets an update, so that it counts once. */
export function openForecast(db: Database, scope: LedgerScope, draft: Draft, stated: Stated) {
  const { rule, opening, baseRate, baseline, madeOn, resolvesOn } = draft;
  const digest = digestOf(draft, stated.question);

  async function insert() {
    const { probability, model, runId } = stated;
    const symbol = 'symbol' in rule && rule.kind !== 'polymarket' ? rule.symbol : null;
    const about = { question: describeRule(rule, resolvesOn), task: rule.kind, symbol, madeOn, resolvesOn, baseline };
    const [row] = await db
      .insert(forecasts)
      .values({ ...scope, ...about, probability, model, runId })
      .returning({ id: forecasts.id });
    const forecastId = row?.id as string;
    const lessons = await lessonsOf(db, scope.ownerId, scope.kind === 'live' ? undefined : madeOn);
    await db.insert(forecastTerms).values({ forecastId, digest, rule, opening, baseRate, ...lessons });
    return forecastId;
  }

  return db.transaction(async () => {
    const at = scope.kind === 'live' ? new Date() : endOfDay(madeOn);
    const same = scope.kind === 'backtest' ? undefined : await sameQuestion(db, scope, digest, at);
    const id = same ?? (await insert());
    await appendUpdate(db, id, 'agent', at, stated);
    return { id, isUpdate: Boolean(same) };
  });
}

/** Writes an outcome with its scores, or with null voids the forecast. The caller's transaction has locked the row. */
export async function writeOutcome(db: Database, forecast: Forecast, outcome: 0 | 1 | null, knownOn: string) {
  const updates = await db
    .select()
    .from(forecastUpdates)
    .where(eq(forecastUpdates.forecastId, forecast.id))
    .orderBy(asc(forecastUpdates.id));
  const end = endOfDay(forecast.resolvesOn && forecast.resolvesOn < knownOn ? forecast.resolvesOn : knownOn);
  const scoresOf = (stated: { probability: number; at: Date }[]) =>
    outcome === null || stated.length === 0 ? { brier: null, logLoss: null } : timeWeighted(stated, end, outcome);
  const own = updates.filter(({ by }) => by === 'agent');
  await db
    .update(forecasts)
    .set({
      status: outcome === null ? 'void' : 'resolved',
      outcome,
      knownOn,
      closedAt: new Date(),
      firstProbability: outcome === null ? null : own[0]?.probability,
      ...scoresOf(own),
      recalibratedBrier: scoresOf(own.map((each) => ({ ...each, probability: each.recalibrated ?? each.probability })))
        .brier,
      userBrier: scoresOf(updates.filter(({ by, at }) => by === 'person' && at <= end)).brier,
    })
    .where(eq(forecasts.id, forecast.id));
}
