import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { forecastRulings, forecasts } from '@/db/schema/forecasts';
import { recordAudit } from '@/lib/access/audit';
import { today } from '@/lib/days';
import { AppError } from '@/lib/errors';
import { wellFormed } from '@/lib/text';
import { type Forecast, writeOutcome } from './ledger';
import { findForecast, noSuchForecast } from './read';

const answer = z.enum(['yes', 'no', 'void']);

export const rulingInput = z.strictObject({
  ruling: answer,
  /** A correction names what it corrects, so that a ruling from a stale page overturns nothing. */
  replaces: answer.optional(),
  note: z.string().trim().max(2000).transform(wellFormed).optional(),
});

const OUTCOMES = { yes: 1, no: 0, void: null } as const;

function standingOf({ status, outcome }: Forecast) {
  if (status === 'open') return undefined;
  if (status === 'void') return 'void';
  return outcome ? 'yes' : 'no';
}

/** A person resolves, voids or corrects a forecast. What the data had said stays on record. */
export async function ruleOn(db: Database, ownerId: string, id: string, given: z.output<typeof rulingInput>) {
  const { ruling, replaces, note } = given;
  await db.transaction(async () => {
    const [forecast] = await db
      .select()
      .from(forecasts)
      .where(and(eq(forecasts.id, id), eq(forecasts.ownerId, ownerId)))
      .for('update');
    if (!forecast) throw noSuchForecast();
    if (forecast.kind === 'imported') throw new AppError('conflict', 'Correct the file, and import it again.');
    const standing = standingOf(forecast);
    if (standing !== replaces || standing === ruling) {
      throw new AppError('conflict', `This forecast stands as "${standing ?? 'open'}".`);
    }
    if (replaces && !note) throw new AppError('bad_request', 'note: a correction must say why.');
    const isLate = forecast.resolvesOn && forecast.resolvesOn < today();
    await writeOutcome(
      db,
      forecast,
      OUTCOMES[ruling],
      forecast.knownOn ?? ((isLate && forecast.resolvesOn) || today()),
    );
    await db.insert(forecastRulings).values({ forecastId: id, ruling, replaces, note: note || null });
    const action = replaces ? 'forecast.corrected' : 'forecast.judged';
    const detail = { ...(replaces && { from: replaces }), to: ruling };
    await recordAudit(db, { ownerId, by: 'person', action, target: id, detail });
  });
  return findForecast(db, ownerId, id);
}
