import type { Bus, Signal } from './bus';

/** Signals can be lost, so a reader that hears nothing for this long looks at the tables anyway. */
const PATIENCE_MS = 5000;

/** Collects a topic's signals for a reader that is busy between its waits. Open it before the first read. */
export function openMailbox(bus: Bus, topic: string, stop: AbortSignal) {
  const signals: Signal[] = [];
  let wake = () => {};
  const onStop = () => wake();
  stop.addEventListener('abort', onStop);
  const unsubscribe = bus.subscribe(topic, (signal) => {
    if (signal.kind === 'draft-wanted') return;
    signals.push(signal);
    wake();
  });

  return {
    /** What came since the last call. Empty after a silence, or once `stop` has fired. */
    async take(patienceMs = PATIENCE_MS): Promise<Signal[]> {
      if (!signals.length && !stop.aborted) {
        const timer = setTimeout(() => wake(), Math.min(patienceMs, PATIENCE_MS));
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        clearTimeout(timer);
      }
      return signals.splice(0);
    },
    close() {
      unsubscribe();
      stop.removeEventListener('abort', onStop);
    },
  };
}
