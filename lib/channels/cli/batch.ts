// What `backtest` and `eval` share.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Api, post } from './client';
import { stopSignal } from './stop-signal';

export const INTERRUPTED = 130;
const POLL_MS = 500;

export const listOf = (given?: string) => given?.split(/[\s,，]+/).filter(Boolean);

/** Shows a batch until it ends. Ctrl-C cancels it, so that nothing is spent unwatched. */
export async function follow<Batch extends { status: string }>(api: Api, path: string, show: (batch: Batch) => void) {
  const interruption = stopSignal().then(() => true);
  let isInterrupted = false;
  for (;;) {
    let batch = await api<Batch>(path);
    if (isInterrupted && batch.status === 'running') {
      process.exitCode = INTERRUPTED;
      batch = await post<Batch>(api, `${path}/cancel`);
    }
    show(batch);
    if (batch.status !== 'running') return batch;
    isInterrupted = await Promise.race([interruption, sleep(POLL_MS, false)]);
  }
}
