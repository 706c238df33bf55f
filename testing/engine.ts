// The real inference engine, installed once for all tests. `tsc` reads its types from the same folder.
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createEngine } from '../lib/agent/models/embedded/engine';

export const engine = createEngine({ home: resolve('node_modules/.cache'), env: {} });
await engine.ready();

/** Spares a home folder an installation of its own. */
export function linkEngine(home: string) {
  mkdirSync(home, { recursive: true });
  rmSync(join(home, 'engine'), { recursive: true, force: true });
  symlinkSync(engine.folder, join(home, 'engine'), 'junction');
}
