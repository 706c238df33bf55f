import { isDeepStrictEqual } from 'node:util';
import type { TriggerRow } from '@/db/schema/triggers';
import { AppError, problem } from '@/lib/errors';
import { cut } from '@/lib/text';
import type { TriggerBackend } from './backend';
import { nextRuns } from './cron';
import type { Event } from './events/events';
import type { TriggerInput } from './input';

const NAME_LENGTH = 60;
const FIRST_LOOK_MS = 20_000;

export function firstTime({ kind, cron, timezone }: Pick<TriggerRow, 'kind' | 'cron' | 'timezone'>): Date | null {
  if (kind === 'event') return new Date();
  return (cron && nextRuns({ cron, timezone }, 1)[0]) || null;
}

/** Notes how things stand, so that only what happens from now on fires. A source that is down refuses nothing. */
async function firstLook(backend: TriggerBackend, ownerId: string, event: Event) {
  const signal = AbortSignal.timeout(FIRST_LOOK_MS);
  try {
    return { memo: (await backend.look(ownerId, event, null, signal)).memo, problem: null };
  } catch (error) {
    if (signal.aborted) return { memo: null, problem: problem('source_late') };
    if (!(error instanceof AppError)) throw error;
    if (error.code === 'not_found')
      throw new AppError('bad_request', 'about', { subject: 'event', cause: error.problem });
    return { memo: null, problem: error.problem };
  }
}

/** What to store for an input, new or in place of `before`. It may ask a source, so it runs in no transaction. */
export async function columnsFor(backend: TriggerBackend, ownerId: string, input: TriggerInput, before?: TriggerRow) {
  const given = { cron: null, event: null, forEach: null, ...input };
  const { kind = 'cron', cron, timezone, event, forEach = null, budget, destination = null } = given;
  if (before && before.kind !== kind) throw new AppError('bad_request', 'trigger_kind_fixed');
  if (destination && destination !== before?.destination) {
    const known = await backend.destinationsOf(ownerId);
    if (!known.some(({ id }) => id === destination)) {
      throw new AppError('bad_request', 'not_a_destination');
    }
  }
  const prompt = backend.secrets.redact(input.prompt);
  const name = input.name ?? cut(prompt.replace(/\s+/g, ' '), NAME_LENGTH);
  const when = { kind, cron, timezone, event };
  const isNewEvent = event && !isDeepStrictEqual(event, before?.event);
  const isNewTime = !before || isNewEvent || cron !== before.cron || timezone !== before.timezone;
  return {
    ...{ ...when, name, prompt, forEach, budget, destination },
    ...(prompt !== before?.prompt && { byModel: false }),
    ...(isNewEvent && (await firstLook(backend, ownerId, event))),
    ...(isNewTime && { nextAt: firstTime(when) }),
  };
}
