import { and, eq } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { forecasts } from '@/db/schema/forecasts';
import { AppError } from '@/lib/errors';
import { ENOUGH } from '@/lib/forecasts/scoring/intervals';
import { applyFit } from '@/lib/forecasts/scoring/platt';
import { fitOn } from '@/lib/forecasts/scoring/recalibration';
import type { ChangeKind } from './change';

const PERCENTS = [10, 30, 50, 70, 90];

/** In percentage points. A smaller correction is not worth a line in every chat. */
const LEAST_SHIFT = 5;

const IN_FORCE = `
  select id from memories where owner_id = $1 and archived_at is null and text in (
    select content from proposals where owner_id = $1 and kind = 'recalibration' and applied is not null)`;

/** A fact in memory whose numbers come from the user's resolved live forecasts. Each takes the place of the last. */
export const recalibrationChange = (db: Database, fact: ChangeKind): ChangeKind => ({
  ...fact,

  async write(ownerId) {
    const fit = await fitOn(db, and(eq(forecasts.ownerId, ownerId), eq(forecasts.kind, 'live')));
    if (!fit || fit.count < ENOUGH.forecasts) {
      throw new AppError('unprocessable', 'too_few_resolved', { min: ENOUGH.forecasts });
    }
    const shifts = PERCENTS.map((said) => ({ said, fitted: Math.round(100 * applyFit(fit, said / 100)) }));
    if (shifts.every(({ said, fitted }) => Math.abs(fitted - said) < LEAST_SHIFT)) {
      throw new AppError('unprocessable', 'fit_not_needed', { points: LEAST_SHIFT });
    }
    const table = shifts.map(({ said, fitted }) => `${said}% as ${fitted}%`).join(', ');
    return `A fit to ${fit.count} of your resolved forecasts for this user reads your ${table}. Allow for this before you state a probability.`;
  },

  async draft(ownerId, content) {
    const { rows } = await db.raw<{ id: number }>(IN_FORCE, [ownerId]);
    const last = rows.map(({ id }) => id);
    return fact.draft(ownerId, content, last);
  },
});
