import { parseArgs } from 'node:util';
import type { Settings } from '@/lib/base/settings';
import { openRuntime } from '@/lib/runtime';
import { stopSignal } from './stop-signal';

export async function run(args: string[], settings: Settings): Promise<void> {
  parseArgs({ args });
  if (!settings.databaseUrl) {
    throw new Error(
      'A worker of its own needs DATABASE_URL. On the embedded database, `finbayes serve` does the work.',
    );
  }
  const runtime = await openRuntime(settings);
  await runtime.startWorker();
  await runtime.startTimers();
  const stopped = stopSignal();
  console.log('The FinBayes worker is ready.');
  await stopped;
  await runtime.close();
}
