import type { Runtime } from '@/lib/runtime';

// Next's pages and route handlers are in bundles of their own, so they find the process's one runtime on `globalThis`.
const KEY = Symbol.for('finbayes.runtime');

export function shareRuntime(runtime: Runtime): void {
  Reflect.set(globalThis, KEY, runtime);
}

export function currentRuntime(): Runtime {
  const runtime: Runtime | undefined = Reflect.get(globalThis, KEY);
  if (!runtime) throw new Error('Next was started on its own. Start it with `npm start` or `npm run dev`.');
  return runtime;
}
