import { setTimeout as sleep } from 'node:timers/promises';

export type Rate = { requests: number; seconds: number };

const MAX_WAIT_MS = 10_000;

/** Holds each request until it fits in a sliding window. False, at once, where the queue is too long to wait out. */
export function rateLimit({ requests, seconds }: Rate) {
  const starts: number[] = [];
  return async function takeTurn(signal: AbortSignal): Promise<boolean> {
    const now = Date.now();
    const start = Math.max(now, (starts.at(-requests) ?? Number.NEGATIVE_INFINITY) + seconds * 1000);
    if (start - now > MAX_WAIT_MS) return false;
    if (starts.push(start) > requests) starts.shift();
    if (start > now) await sleep(start - now, undefined, { signal });
    return true;
  };
}
