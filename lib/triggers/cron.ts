import { Cron } from 'croner';
import { z } from 'zod';
import type { TriggerRow } from '@/db/schema/triggers';
import { type Problem, rule } from '@/i18n/problem';
import { resolveZone } from '@/lib/base/days';
import { messageOf, problem } from '@/lib/base/errors';
import { broken } from '@/lib/base/issues';

type Schedule = { cron: string; timezone: string };

const MAX_COUNTED = 100;

export const nextRuns = ({ cron, timezone }: Schedule, count: number, from = new Date()): Date[] =>
  new Cron(cron, { timezone, mode: '5-part' }).nextRuns(count, from);

export function firstTime({ kind, cron, timezone }: Pick<TriggerRow, 'kind' | 'cron' | 'timezone'>): Date | null {
  if (kind === 'event') return new Date();
  return (cron && nextRuns({ cron, timezone }, 1)[0]) || null;
}

/** How many more of its times came after `due`, up to `now`. The count stops at a hundred. */
export function missedSince(schedule: Schedule, due: Date, now: Date): number {
  const [next] = nextRuns(schedule, 1, due);
  return next && next <= now ? nextRuns(schedule, MAX_COUNTED, due).filter((time) => time <= now).length : 0;
}

function faultOf(cron: string): Problem | undefined {
  // croner would take a timestamp as a single time.
  if (!/^(@[a-z]+|[^\s:]+( [^\s:]+){4})$/i.test(cron)) return problem('not_cron');
  try {
    return nextRuns({ cron, timezone: 'UTC' }, 1).length > 0 ? undefined : problem('never_comes');
  } catch (error) {
    return problem('bad_cron', { cause: messageOf(error).replace('CronPattern: ', '') });
  }
}

/** Full-width characters, as a Chinese keyboard types them, read as the plain ones. */
export const cron = z
  .string()
  .max(200)
  .overwrite((text) => text.normalize('NFKC').trim().replace(/\s+/g, ' '))
  .superRefine((text, context) => {
    const fault = faultOf(text);
    if (fault) context.addIssue(broken(fault));
  });

/** An abbreviation means several places (BST is read as Bangladesh), and an offset would not follow the clocks. */
const isFullName = (name: string) => /\/|^UTC$/i.test(name);

const isZone = (name: string) => isFullName(name) && Boolean(resolveZone(name));

export const timezone = z.string().trim().refine(isZone, rule('not_time_zone'));

/** An earlier release stored abbreviations. This is the zone that such a trigger fires in. */
export const fullNameOf = (stored: string) => (isFullName(stored) ? stored : (resolveZone(stored) ?? stored));

export const previewQuery = z.object({
  cron,
  timezone,
  from: z
    .union([z.iso.datetime({ offset: true }), z.iso.date()])
    .transform((text) => new Date(text))
    .optional(),
  count: z.coerce.number().int().min(1).max(100).default(5),
});
