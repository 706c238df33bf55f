import { and, eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { forecasts } from '@/db/schema/forecasts';
import { type Cursor, rowsSince, type Sighting } from './sighting';

export const forecastEvent = z.strictObject({ type: z.literal('forecast') });

export async function resolvedForecasts(db: Database, ownerId: string, before: Cursor | null): Promise<Sighting> {
  const { id, question, probability, outcome, closedAt, kind, status } = forecasts;
  const { memo, rows } = await rowsSince(before, (from) =>
    db
      .select({ id, question, probability, outcome, at: closedAt })
      .from(forecasts)
      .where(and(eq(forecasts.ownerId, ownerId), eq(kind, 'live'), eq(status, 'resolved'), gt(closedAt, from))),
  );
  const news = rows.map(
    (row) => `Forecast ${row.id}, given ${row.probability}, resolved ${row.outcome ? 'yes' : 'no'}: ${row.question}`,
  );
  // A question may be a prediction market's own.
  return { memo, news, outsideText: true };
}
