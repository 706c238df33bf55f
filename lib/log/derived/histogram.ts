import type { Histogram } from '@/db/schema/derived';

/** Each bin is a tenth wider than the one before, so its middle is within 5% of any time in it. */
const GROWTH = 1.1;

const binOf = (ms: number) => (ms < 1 ? 0 : 1 + Math.floor(Math.log(ms) / Math.log(GROWTH)));

export const histogramOf = (ms: number | null): Histogram => (ms === null ? {} : { [binOf(ms)]: 1 });

/** By nearest rank. `ms` is the middle of that time's bin, and `atLeast` is the bin's lower edge. */
export function percentileOf(histogram: Histogram | undefined, fraction: number) {
  let left = Math.ceil(fraction * Object.values(histogram ?? {}).reduce((total, count) => total + count, 0));
  for (let bin = 0; left > 0; bin++) {
    left -= histogram?.[bin] ?? 0;
    if (left > 0) continue;
    const edge = bin && GROWTH ** (bin - 1);
    return { ms: Math.round(edge * Math.sqrt(GROWTH) * 100) / 100, atLeast: Math.ceil(edge) };
  }
  return null;
}
