// A round covers many chats with one model, so it reads only those that its provider held.
import type { Database } from '@/db/database';
import { isSameProvider } from '@/lib/agent/models/privacy';
import type { Settings } from '@/lib/settings';
import { IS_SCORED, IS_TURN } from './due';

/** The reviewer's own model, else that of the user's latest answer, or of their latest forecast. */
export async function reviewingModel(db: Database, { env }: Settings, ownerId: string): Promise<string | undefined> {
  if (env.FINBAYES_MODEL_REVIEWER) return env.FINBAYES_MODEL_REVIEWER;
  const { rows } = await db.raw<Work>(
    `select coalesce(
       (select model from runs where owner_id = $1 and ${IS_TURN} and status = 'completed' order by finished_at desc limit 1),
       (select model from runs where owner_id = $1 and ${IS_TURN} order by finished_at desc limit 1),
       (select model from forecasts where owner_id = $1 and ${IS_SCORED} order by closed_at desc limit 1)) as model`,
    [ownerId],
  );
  return rows[0]?.model ?? undefined;
}

export type Work = { model: string | null };

/** Whether a round on this model may read a piece of work. An admin who names the reviewer's model gives it all. */
export const readableBy =
  ({ env }: Settings, reviewing: string | null | undefined) =>
  ({ model }: Work): boolean =>
    Boolean(env.FINBAYES_MODEL_REVIEWER) || !model || isSameProvider(model, reviewing);
