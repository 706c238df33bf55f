import { useNow } from 'next-intl';
import type { Run } from '@/lib/log/runs';
import { useFigures } from './use-figures';

/** The time in milliseconds, which moves only while `ticking`. */
export const useClock = (ticking: boolean): number => useNow({ updateInterval: ticking ? 100 : undefined }).getTime();

/** How long something took, or has taken so far. */
export function Elapsed({ start, end }: { start: number; end: number | null }) {
  const now = useClock(end === null);
  return useFigures().duration((end ?? now) - start);
}

export function RunDuration({ run: { createdAt, finishedAt } }: { run: Pick<Run, 'createdAt' | 'finishedAt'> }) {
  return <Elapsed start={Date.parse(createdAt)} end={finishedAt ? Date.parse(finishedAt) : null} />;
}
