import { eq } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { sourceCache } from '@/db/schema/prices';
import { AppError } from '@/lib/errors';
import { sharedRequests } from './shared-requests';

type Copy<Value> = { value: Value; fetchedAt: Date };

/** A failure beside a copy means that the copy is stale. */
export type Fetched<Value> = { copy: Copy<Value>; failure?: AppError } | { copy?: undefined; failure: AppError };

type Lookup<Value> = {
  key: string;
  signal: AbortSignal;
  isFresh(copy: Copy<Value>): boolean;
  load(signal: AbortSignal): Promise<Value>;
};

export const youngerThan = (minutes: number, { fetchedAt }: Copy<unknown>): boolean =>
  Date.now() - fetchedAt.getTime() < minutes * 60_000;

/** One kind of answer from a source, kept in Postgres under keys that begin with `kind`. */
export function createCache<Value>(db: Database, kind: string) {
  const share = sharedRequests<Copy<Value>>();

  async function stored(key: string) {
    const [copy] = await db
      .select({ value: sourceCache.value, fetchedAt: sourceCache.fetchedAt })
      .from(sourceCache)
      .where(eq(sourceCache.key, `${kind}/${key}`));
    return copy as Copy<Value> | undefined;
  }

  async function store(key: string, value: Value) {
    const copy = { value, fetchedAt: new Date() };
    await db
      .insert(sourceCache)
      .values({ key: `${kind}/${key}`, ...copy })
      .onConflictDoUpdate({ target: sourceCache.key, set: copy });
    return copy;
  }

  async function read({ key, signal, isFresh, load }: Lookup<Value>): Promise<Fetched<Value>> {
    const copy = await stored(key);
    if (copy && isFresh(copy)) return { copy };
    try {
      return { copy: await share(key, signal, async (shared) => store(key, await load(shared))) };
    } catch (failure) {
      if (failure instanceof AppError && !signal.aborted) return copy ? { copy, failure } : { failure };
      throw failure;
    }
  }

  return { read, stored };
}
