import type { EventOf } from '@/lib/log/events';
import type { Scope } from '../scope';

/** A part of the context that is a list of one-line items, such as a user's memories. */
export type Layer = {
  name: EventOf<'context.layered'>['data']['layer'];
  /** Stands above the items, and says what they are. */
  heading: string;
  /** With a past day, the items as they stood at its end. */
  load(ownerId: string, asOf?: string): Promise<string[]>;
};

/** Tells the session how its layers differ from what it knows. */
export async function refreshLayers({ session, run, role, log }: Scope): Promise<void> {
  const loaded = await Promise.all(
    role.layers.map(async (layer) => ({ ...layer, lines: await layer.load(log.ownerId, run.request.asOf) })),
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
