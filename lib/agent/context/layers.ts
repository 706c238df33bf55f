import type { Lessons } from '@/db/schema/evals';
import type { EventOf } from '@/lib/log/events';
import type { Scope } from '../scope';

/** A part of the context that is a list of one-line items, such as a user's memories. */
export type Layer = {
  name: EventOf<'context.layered'>['data']['layer'];
  /** Stands above the items, and says what they are. */
  heading: string;
  /** With a past day, the items as they stood at its end. */
  load(ownerId: string, asOf?: string, lessons?: Lessons): Promise<string[]>;
};

/** The day whose memory and skills a run knows. It is never later than the run's own. */
export const lessonsDay = (asOf?: string, lessons?: Lessons): string | undefined => [asOf, lessons?.asOf].sort()[0];

/** Tells the session how its layers differ from what it knows. */
export async function refreshLayers({ session, run, role, log }: Scope): Promise<void> {
  const { asOf, lessons } = run.request;
  const day = lessonsDay(asOf, lessons);
  const loaded = await Promise.all(
    role.layers.map(async (layer) => ({ ...layer, lines: await layer.load(log.ownerId, day, lessons) })),
  );
  for (const { name, heading, lines } of loaded) {
    const known = new Set(session.history.layers.get(name)?.lines);
    const current = new Set(lines.map(log.asStored));
    const added = [...current].filter((line) => !known.has(line));
    const removed = [...known].filter((line) => !current.has(line));
    if (!added.length && !removed.length) continue;
    log.append({ runId: run.id, type: 'context.layered', data: { layer: name, heading, added, removed } });
  }
}
