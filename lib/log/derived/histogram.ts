import type { Histogram } from '@/db/schema/derived';

/** Each bin is a tenth wider than the one before, so its middle is within 5% of any time in it. */
const GROWTH = 1.1;

const binOf = (ms: number) => (ms < 1 ? 0 : 1 + Math.floor(Math.log(ms) / Math.log(GROWTH)));

export const histogramOf = (ms: number | null): Histogram => (ms === null ? {} : { [binOf(ms)]: 1 });

/** By nearest rank. `ms` is the middle of that time's bin, and `atLeast` is the bin's lower edge. */
export function percentileOf(histogram: Histogram | undefined, fraction: number) {
  // An object's whole-number keys come in ascending order.
  const bins = Object.entries(histogram ?? {});
  let left = Math.ceil(fraction * bins.reduce((total, [, count]) => total + count, 0));
  for (const [key, count] of bins) {
    left -= count;
    if (left > 0) continue;
    const edge = key === '0' ? 0 : GROWTH ** (Number(key) - 1);
    return { ms: Math.round(edge * Math.sqrt(GROWTH) * 100) / 100, atLeast: Math.ceil(edge) };
  }
  return null;
}
