import { and, eq, isNull, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { sessions } from '@/db/schema/log';
import { rule } from '@/i18n/problem';
import { AppError, problem } from '@/lib/base/errors';

export const pastDay = z.iso
  .date(rule('not_date'))
  .refine((day) => day >= '1900' && Date.parse(day) <= Date.now(), rule('not_past_day'));

/** A session keeps the date that it began with, since its history already holds what was known on that day. */
export async function dateOfSession(db: Database, ownerId: string, id: string, wanted?: string) {
  // A message in a review's session would make a chat of it.
  const isNoReview = sql`(select origin from runs where session_id = ${id} order by created_at limit 1) is distinct from 'review'`;
  const [session] = await db
    .select({ asOf: sessions.asOf })
    .from(sessions)
    .where(and(eq(sessions.id, id), eq(sessions.ownerId, ownerId), isNull(sessions.rootId), isNoReview));
  if (!session) throw new AppError('not_found', 'no_session');
  if (wanted && wanted !== session.asOf) {
    throw new AppError(
      'bad_request',
      session.asOf ? problem('session_as_of', { date: session.asOf }) : problem('session_in_present'),
    );
  }
  return session.asOf ?? undefined;
}
