import { and, asc, desc, eq, not, type SQL, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { forecasts } from '@/db/schema/forecasts';
import { approvals } from '@/db/schema/guardrails';
import { sessions } from '@/db/schema/log';
import { today } from '@/lib/base/days';
import { isOwn, selectForecasts, waitsForPerson } from './read';

const SHOWN = 10;

/** What waits for a user, and the forecasts of the week behind and the week ahead. */
export async function todayFor(db: Database, ownerId: string) {
  const first = (condition: SQL | undefined, order: SQL) =>
    selectForecasts(db, ownerId, and(isOwn, condition)).orderBy(order, asc(forecasts.id)).limit(SHOWN);
  const { status, resolvesOn, closedAt } = forecasts;
  const isDue = and(eq(status, 'open'), sql`${resolvesOn} <= ${today()}::date + 7`, not(waitsForPerson()));
  const { id, kind, tool, sessionId } = approvals;
  return {
    approvals: await db
      .select({ id, kind, tool, sessionId, title: sessions.title })
      .from(approvals)
      .innerJoin(sessions, eq(sessions.id, sessionId))
      .where(and(eq(approvals.ownerId, ownerId), eq(approvals.status, 'pending')))
      .orderBy(asc(approvals.createdAt)),
    toJudge: await first(waitsForPerson(), asc(resolvesOn)),
    due: await first(isDue, asc(resolvesOn)),
    closed: await first(sql`${closedAt} > now() - interval '7 days'`, desc(closedAt)),
  };
}

export type Today = Awaited<ReturnType<typeof todayFor>>;
