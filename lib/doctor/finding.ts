import { messageOf } from '@/lib/errors';

export type Finding = { name: string; status: 'ok' | 'failed' | 'skipped'; detail: string };

/** `look` says what it saw, or throws the cause. */
export const check = (name: string, look: () => Promise<string>): Promise<Finding> =>
  look().then(
    (detail) => ({ name, status: 'ok', detail }),
    (error) => ({ name, status: 'failed', detail: messageOf(error) }),
  );

export async function timed(work: () => Promise<unknown>): Promise<string> {
  const start = performance.now();
  await work();
  return `answered in ${Math.round(performance.now() - start)} ms`;
}
