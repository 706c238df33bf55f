import type { Backend } from '@/lib/queue/queue';
import type { Event, Sighting } from './events';

/** All that scheduling needs from the rest of the product. */
export type TriggerBackend = Backend & {
  /** The server's secret, from which webhooks' keys are derived. */
  secret: string;
  /** The places outside the app that a result can be sent to. */
  destinationsOf(ownerId: string): Promise<{ id: string; name: string }[]>;
  /** Checks an event with no model. With a `memo` of null it only notes how things stand. */
  look(ownerId: string, event: Event, memo: unknown, signal: AbortSignal): Promise<Sighting>;
  /** The entries of the list that `forEach` names. */
  subjectsOf(ownerId: string): Promise<string[]>;
};
