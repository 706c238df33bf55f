import { setTimeout as sleep } from 'node:timers/promises';
import { report } from '@/lib/errors';

/** Does `work` again and again, never twice at once. Gives the function that stops it and waits for it. */
export function repeat(
  doing: string,
  pauseMs: number,
  work: (signal: AbortSignal) => Promise<unknown>,
  { atOnce = false } = {},
) {
  const stop = new AbortController();
  const { signal } = stop;
  const pause = () => sleep(pauseMs, undefined, { signal }).catch(() => {});
  async function loop() {
    if (!atOnce) await pause();
    while (!signal.aborted) {
      await work(signal).catch((error) => signal.aborted || report(doing, error));
      await pause();
    }
  }
  const looping = loop();
  return (): Promise<void> => {
    stop.abort();
    return looping;
  };
}
