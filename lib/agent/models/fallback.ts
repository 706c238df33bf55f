import { report } from '@/lib/base/errors';
import type { Model, ModelChoice, ModelError } from './model';
import { isSameProvider } from './privacy';

const REST_MS = 60_000;

const providerOf = (id: string) => id.slice(0, id.indexOf('/'));

/**
 * The models to try for a run, in order. A provider that kept failing is passed over for a minute, so that each new
 * run does not sit through the same retries. It is still tried when all else has failed.
 *
 * The spares stand in for the model that the settings name. A chat that was taken elsewhere gets only its own provider's.
 */
export function createFallbacks(resolve: (choice: ModelChoice) => Promise<Model>, setting = '') {
  const spares = setting.split(',').flatMap((id) => id.trim() || []);
  const restingUntil = new Map<string, number>();
  const isResting = (id: string) => (restingUntil.get(providerOf(id)) ?? 0) > Date.now();

  return async function lineUp(choice: ModelChoice) {
    const chosen = await resolve(choice);
    const isAtHome = (id?: string) => isSameProvider(id, chosen.id);
    const usual = spares.every(isAtHome) ? undefined : await resolve({ role: choice.role }).catch(() => undefined);
    const allowed = isAtHome(usual?.id) ? spares : spares.filter(isAtHome);
    const ids = [...new Set([chosen.id, ...allowed])].sort((a, b) => Number(isResting(a)) - Number(isResting(b)));

    /** A spare that is not set up is skipped: its error would hide the one that matters. */
    async function takeNext(): Promise<Model | undefined> {
      for (let id = ids.shift(); id; id = ids.shift()) {
        const model =
          id === chosen.id
            ? chosen
            : await resolve({ ...choice, id }).catch((error) => report(`the fallback ${id}`, error));
        if (model) return model;
      }
      return undefined;
    }

    let current = (await takeNext()) ?? chosen;
    return {
      current: () => current,
      hasSpare: () => ids.length > 0,
      /** The current model is not to be asked again. False when no other is to be either. */
      async giveUp({ tier }: ModelError): Promise<boolean> {
        // The chosen model's refusal is for the user to mend. A spare's must not end a run that another could finish.
        if (tier === 'fatal' && current === chosen) return false;
        if (tier === 'passing') restingUntil.set(providerOf(current.id), Date.now() + REST_MS);
        const next = await takeNext();
        current = next ?? current;
        return Boolean(next);
      },
    };
  };
}

export type LineUp = Awaited<ReturnType<ReturnType<typeof createFallbacks>>>;
