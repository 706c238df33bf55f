import type { Backend } from '@/lib/jobs/queue';
import type { RunRow } from '@/lib/log/events';
import type { Event } from './events/events';
import type { Sighting } from './events/sighting';

/** The places outside the app that a result can be sent to. */
type Channels = {
  destinationsOf(ownerId: string): Promise<{ id: string; name: string }[]>;
  /** Rejects unless the text was accepted. */
  deliverTo(ownerId: string, destination: string, text: string): Promise<unknown>;
};

/** All that scheduling needs from the rest of the product. */
export type Parts = Backend & {
  /** The server's secret, from which webhooks' keys are derived. */
  secret: string;
  channels: Channels;
  /** A run's answer as a chat app shows it. */
  plainText(run: RunRow): string;
  /** Checks an event with no model. With a `memo` of null it only notes how things stand. */
  look(ownerId: string, event: Event, memo: unknown, signal: AbortSignal): Promise<Sighting>;
  /** The entries of the list that `forEach` names. */
  subjectsOf(ownerId: string): Promise<string[]>;
};
