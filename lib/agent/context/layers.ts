import type { Lessons } from '@/db/schema/evals';
import type { EventOf } from '@/lib/log/events';
import { privateTo, readerOf } from '../models/privacy';
import type { Scope } from '../scope';
import { leavesProvider } from './history';

/** A part of the context that is a list of one-line items, such as a user's memories. */
export type Layer = {
  name: EventOf<'context.layered'>['data']['layer'];
  /** Stands above the items, and says what they are. */
  heading: string;
  /** With a past day, the items as they stood at its end. */
  load(ownerId: string, asOf?: string, lessons?: Lessons, reader?: string): Promise<string[]>;
};

/** The day whose memory and skills a run knows. It is never later than the run's own. */
export const lessonsDay = (asOf?: string, lessons?: Lessons): string | undefined => [asOf, lessons?.asOf].sort()[0];

/** Tells the session how its layers differ from what it knows. A run that is under way hears only of a change of provider. */
export async function refreshLayers(scope: Scope): Promise<void> {
  const { session, run, role, log } = scope;
  const { lessons } = run.options;
  const day = lessonsDay(run.request.asOf, lessons);
  const reader = readerOf(scope);
  const provider = privateTo(reader) ?? undefined;
  const due = role.layers.filter(
    ({ name }) => !run.started || leavesProvider(session.history.layers.get(name), provider),
  );
  const loaded = await Promise.all(
    due.map(async (layer) => ({ ...layer, lines: await layer.load(log.ownerId, day, lessons, reader) })),
  );
  for (const { name, heading, lines } of loaded) {
    const before = session.history.layers.get(name);
    const known = new Set(before?.lines);
    const current = new Set(lines.map(log.asStored));
    const added = [...current].filter((line) => !known.has(line));
    const removed = [...known].filter((line) => !current.has(line));
    if (!added.length && !removed.length && !leavesProvider(before, provider)) continue;
    const data = { layer: name, heading, added, removed, privateTo: provider };
    log.append({ runId: run.id, type: 'context.layered', data });
  }
}
