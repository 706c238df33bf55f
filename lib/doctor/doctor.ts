import type { Database } from '@/db/database';
import type { createModels } from '@/lib/agent/models/models';
import { GREETING } from '@/lib/agent/models/setup';
import type { Settings } from '@/lib/settings';
import { checkDatabase } from './database';
import { check, type Finding, timed } from './finding';
import { checkSources } from './sources';

const MODEL_SECONDS = 120;

type Parts = { db: Database; settings: Settings; models: ReturnType<typeof createModels> };

/** The default, and each other model that a role or the fallbacks name. */
function checkModels({ settings: { env }, models }: Parts, signal: AbortSignal): Promise<Finding>[] {
  const named = Object.entries(env).flatMap(([name, ids = '']) =>
    /^FINBAYES_MODEL_/.test(name) ? ids.split(',') : [],
  );
  const others = new Set(named.map((id) => id.trim()).filter((id) => id && id !== env.FINBAYES_MODEL));

  async function greet(id?: string) {
    const model = await models.resolve({ role: 'main', id });
    const late = AbortSignal.timeout(MODEL_SECONDS * 1000);
    const call = () => model.call(GREETING, { signal: AbortSignal.any([signal, late]), onDelta() {} });
    const outcome = await timed(call).catch((error) => {
      throw late.aborted ? new Error(`${model.id} did not answer within ${MODEL_SECONDS} seconds.`) : error;
    });
    return `${model.id} ${outcome}`;
  }
  return [check('Model', greet), ...[...others].map((id) => check(`Model ${id}`, () => greet(id)))];
}

/** Tries, side by side, all that a run depends on. */
export async function examine(parts: Parts, signal: AbortSignal): Promise<Finding[]> {
  const { db, settings } = parts;
  const checks = [
    ...checkDatabase(db, settings.home),
    ...checkModels(parts, signal),
    ...checkSources(db, settings, signal),
  ];
  return (await Promise.all(checks)).map((found) => ({ ...found, detail: settings.secrets.redact(found.detail) }));
}
