import type { Client } from './client';
import { outage } from './outage';

/**
 * Lends each connection to one caller at a time. postgres.js's own pool cannot set up a new connection or drop a silent
 * one, and it sends a statement behind another that is waiting for a lock.
 */
export function createPool(connect: () => Promise<Client>, size: number, maxWaitMs?: number) {
  const idle: Client[] = [];
  const waiting = new Set<() => void>();
  let free = size;
  let isClosed = false;

  function takePlace(timeoutMs?: number) {
    if (free) return void free--;
    return new Promise<void>((resolve, reject) => {
      const timer = timeoutMs && setTimeout(giveUp, timeoutMs);
      function admit() {
        clearTimeout(timer);
        resolve();
      }
      function giveUp() {
        waiting.delete(admit);
        reject(outage(new Error('every connection is busy')));
      }
      waiting.add(admit);
    });
  }

  function leavePlace() {
    const [next] = waiting;
    if (!next) return void free++;
    waiting.delete(next);
    next();
  }

  async function use<T>(work: (client: Client) => Promise<T>): Promise<T> {
    if (isClosed) throw outage(new Error('it has been closed'));
    await takePlace(maxWaitMs);
    let client = idle.pop();
    try {
      while (client && !client.isOpen()) client = idle.pop();
      client ??= await connect().catch<never>((error) => Promise.reject(outage(error)));
      return await work(client);
    } finally {
      if (client) idle.push(client);
      leavePlace();
    }
  }

  const closeIdle = () => Promise.all(idle.splice(0).map((client) => client.close()));

  return {
    use,
    closeIdle,
    /** Waits for the work in hand. */
    async close(): Promise<void> {
      if (isClosed) return;
      isClosed = true;
      await Promise.all(Array.from({ length: size }, () => takePlace()));
      await closeIdle();
    },
  };
}

export type Pool = ReturnType<typeof createPool>;
