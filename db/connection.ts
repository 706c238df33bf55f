import type { Client } from './client';
import type { Pool } from './pool';

export type Listener = {
  channel: string;
  onMessage(payload: string): void;
  /** Called when listening starts again after a break, during which notifications were lost. */
  onGap(): void;
};

/** What differs between a Postgres server and the embedded database. Everything above it is shared. */
export type Connection = {
  kind: 'server' | 'embedded';
  /** Lends a connection for as long as the work lasts. */
  use: Pool['use'];
  listen(listener: Listener): Promise<void>;
  /** A connection apart, on which a long read-only transaction holds nobody up. */
  openReader(): Promise<Client>;
  close(): Promise<void>;
};
