type Waiter = { ownerId: string; start(): void };

/**
 * Shares `slots` between users: a free one goes to whoever has the fewest. Work is never interrupted, so a user who has
 * none may also take one of `spare` more, and does not wait for another's long task.
 */
export function fairShare(slots: number, spare = 0) {
  const running: string[] = [];
  /** Whoever was last served stands at the back. */
  let waiting: Waiter[] = [];
  const countOf = ({ ownerId }: Waiter) => running.filter((other) => other === ownerId).length;

  function startNext() {
    while (waiting.length) {
      const next = waiting.reduce((best, other) => (countOf(other) < countOf(best) ? other : best));
      if (running.length >= slots + (countOf(next) ? 0 : spare)) return;
      waiting = waiting.filter((other) => other !== next);
      running.push(next.ownerId);
      next.start();
    }
  }

  return async function inTurn<Result>(ownerId: string, work: () => Promise<Result>, signal?: AbortSignal) {
    signal?.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      function leave() {
        waiting = waiting.filter((other) => other !== waiter);
        reject(signal?.reason);
      }
      function start() {
        signal?.removeEventListener('abort', leave);
        resolve();
      }
      const waiter = { ownerId, start };
      signal?.addEventListener('abort', leave, { once: true });
      waiting.push(waiter);
      startNext();
    });
    try {
      return await work();
    } finally {
      running.splice(running.indexOf(ownerId), 1);
      waiting.sort((a, b) => Number(a.ownerId === ownerId) - Number(b.ownerId === ownerId));
      startNext();
    }
  };
}
