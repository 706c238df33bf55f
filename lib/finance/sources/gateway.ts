import type { Database } from '@/db/database';
import type { Environment, Settings } from '@/lib/settings';
import { type CacheStore, createCache, postgresStore } from './cache';
import { createClient, type Host, type Refusal } from './client';
import { rateLimit } from './rate-limit';

type Limit = (host: Host) => ReturnType<typeof rateLimit>;

/** `freshFor` is in minutes. */
type Caching = { kind: string; freshFor: number; ignoreCase?: boolean };

function gatewayOn(store: CacheStore, limit: Limit, env: Environment, refusal: Refusal | undefined) {
  return {
    env,
    client: (host: Host) => createClient(host, limit(host), refusal),
    cache: <Value>(kind: string) => createCache<Value>(store, kind),
    /** `load`, cached by its argument. */
    cached<Value>(
      { kind, freshFor, ignoreCase }: Caching,
      load: (text: string, signal: AbortSignal) => Promise<Value>,
    ) {
      const { read } = createCache<Value>(store, kind);
      return (text: string, signal: AbortSignal) =>
        read({ key: ignoreCase ? text.toLowerCase() : text, signal, freshFor, load: (shared) => load(text, shared) });
    },
  };
}

/** All that a source is made from. It has no other way to the network or the cache. */
export type Gateway = ReturnType<typeof gatewayOn>;

export const openGateway = (db: Database, { env, offline }: Pick<Settings, 'env' | 'offline'>): Gateway =>
  gatewayOn(
    postgresStore(db),
    ({ name, origin, mirror, rate }) => rateLimit(db, `${name} ${mirror ?? origin}`, rate),
    env,
    offline ? 'source_offline' : undefined,
  );

const noStore: CacheStore = { get: async () => undefined, put: async () => {} };
const noLimit: Limit = () => async () => true;

/** Asks nobody and has nothing stored. */
export const closedGateway = gatewayOn(noStore, noLimit, {}, 'source_not_asked');

export const uncachedGateway = (env: Environment): Gateway => gatewayOn(noStore, noLimit, env, undefined);
