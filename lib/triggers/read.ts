import { and, desc, eq } from 'drizzle-orm';
import type { z } from 'zod';
import type { Database } from '@/db/database';
import { type TriggerRow, triggers } from '@/db/schema/triggers';
import { AppError, detailed } from '@/lib/base/errors';
import { cursorAt, type newestFirst, olderThan, pageOf } from '@/lib/base/paging';
import { fullNameOf, nextRuns } from './cron';
import type { Event } from './events';

const TIMES_SHOWN = 3;

function timesOf({ cron, timezone, nextAt, status }: TriggerRow): Date[] {
  if (!cron || !nextAt || status !== 'active') return [];
  return [nextAt, ...nextRuns({ cron, timezone }, TIMES_SHOWN - 1, nextAt > new Date() ? nextAt : new Date())];
}

/** A trigger as the API gives it. */
export function presentTrigger(trigger: TriggerRow) {
  const { ownerId: _owner, salt: _salt, nextAt: _next, byModel: _byModel, event, problem, ...shown } = trigger;
  return {
    ...shown,
    ...detailed('problem', problem),
    timezone: fullNameOf(trigger.timezone),
    event: event as Event | null,
    nextRuns: timesOf(trigger),
  };
}

export type Trigger = ReturnType<typeof presentTrigger>;

export const noSuchTrigger = () => new AppError('not_found', 'no_trigger');

export async function findTrigger(db: Database, ownerId: string, id: string): Promise<TriggerRow> {
  const [trigger] = await db
    .select()
    .from(triggers)
    .where(and(eq(triggers.id, id), eq(triggers.ownerId, ownerId)));
  if (!trigger) throw noSuchTrigger();
  return trigger;
}

export async function listTriggers(db: Database, ownerId: string, { cursor, limit }: z.output<typeof newestFirst>) {
  const rows = await db
    .select()
    .from(triggers)
    .where(and(eq(triggers.ownerId, ownerId), olderThan(cursor, triggers.createdAt, triggers.id)))
    .orderBy(desc(triggers.createdAt), desc(triggers.id))
    .limit(limit + 1);
  const { items, next } = pageOf(rows, limit, (last) => cursorAt(last.createdAt, last.id));
  return { items: items.map(presentTrigger), next };
}
