import type { ClientBase, Pool } from 'pg';

export type Listener = {
  channel: string;
  onMessage(payload: string): void;
  /** Called when listening starts again after a break, during which notifications were lost. */
  onGap(): void;
};

/** What differs between a Postgres server and the embedded database. Everything above it is shared. */
export type Connection = {
  kind: 'server' | 'embedded';
  pool: Pool;
  listen(listener: Listener): Promise<void>;
  /** A connection apart, on which a long read-only transaction holds nobody up. */
  openReader(): Promise<{ client: ClientBase; close(): Promise<void> }>;
  close(): Promise<void>;
};
