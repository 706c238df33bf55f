import { isOver } from '../run-state';
import type { Scope } from '../scope';
import { wrapUp } from './budget';

const LONGEST_CYCLE = 3;
const REPEATS = 4;

const sortKeys = (_key: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort())
    : value;

/** Whether the last steps are one step, or a short cycle of steps, several times over. */
export function goesInCircles(steps: string[]): boolean {
  for (let length = 1; length <= LONGEST_CYCLE; length++) {
    const last = steps.slice(-length * REPEATS);
    if (last.length === length * REPEATS && last.every((step, index) => step === last[index % length])) return true;
  }
  return false;
}

export function noticeStall(scope: Scope): void {
  const { run, tools } = scope;
  if (isOver(run) || run.wrapUp || run.output.only || run.recentCalls.length < REPEATS) return;
  const steps = run.recentCalls.map((calls) =>
    calls
      .filter(({ name }) => !tools.get(name)?.polling)
      .map(({ name, input }) => name + JSON.stringify(input, sortKeys))
      .sort()
      .join(),
  );
  if (goesInCircles(steps.filter(Boolean))) wrapUp(scope, 'stalled', 'You keep making the same calls.');
}
