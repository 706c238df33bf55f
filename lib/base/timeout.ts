import { createContext, Script } from 'node:vm';

const timed = { context: createContext(), script: new Script('work()') };

/** A pattern can backtrack for hours, and only `vm` can interrupt that. Undefined when it had to, or `work` threw. */
export function withTimeout<Value>(milliseconds: number, work: () => Value): Value | undefined {
  timed.context.work = work;
  try {
    return timed.script.runInContext(timed.context, { timeout: milliseconds });
  } catch {
    return undefined;
  }
}
