import { Piscina } from 'piscina';
import { packageFile } from '@/db/package-file';
import { AppError } from '@/lib/errors';
import type * as thread from './report-thread';

const threads = new Piscina({
  filename: packageFile('dist/report-thread.js'),
  minThreads: 0,
  maxThreads: 2,
  idleTimeout: 60_000,
  resourceLimits: { maxOldGenerationSizeMb: 1024 },
});

/** Megabytes of HTML would hold up every other run, so they are read on another thread. */
function onThread<Name extends 'parse' | 'search'>(name: Name) {
  type Task = (typeof thread)[Name];
  return (input: Parameters<Task>[0], signal: AbortSignal): Promise<ReturnType<Task>> =>
    threads.run(input, { name, signal }).catch(() => {
      signal.throwIfAborted();
      throw new AppError('unprocessable', 'filing_too_complex');
    });
}

export const parseReport = onThread('parse');
export const searchReport = onThread('search');
