import { AppError } from '@/lib/errors';

const MINUTE_MS = 60_000;

/** Counts in this process, minute by minute. The function that it gives throws once a key is past its limit. */
export function perMinute(what: string) {
  let counts = new Map<string, number>();
  let endsAt = 0;
  return function count(key: string, limit: number): void {
    if (Date.now() >= endsAt) [counts, endsAt] = [new Map(), Date.now() + MINUTE_MS];
    const made = (counts.get(key) ?? 0) + 1;
    counts.set(key, made);
    if (made > limit)
      throw new AppError('too_many', `The limit of ${limit} ${what} a minute is reached. Try again in a minute.`);
  };
}
