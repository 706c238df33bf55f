import type { Span } from '@/lib/traces/spans/types';

/** Round lengths of time: tenths and fifths up to ten seconds, then the clock's own fractions. */
const STEPS_MS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000].concat(
  [1, 2, 5, 10, 20, 30, 60].map((minutes) => minutes * 60_000),
);
const HOUR_MS = 3_600_000;
const MAX_TICKS = 4;
const LONGEST_WAIT_DRAWN_MS = 60_000;

type Axis = { start: number; length: number };

/** Where the axis is labelled, in milliseconds from its start. */
export function ticksOf(length: number): number[] {
  const least = length / MAX_TICKS;
  const step = STEPS_MS.find((ms) => ms >= least) ?? Math.ceil(least / HOUR_MS) * HOUR_MS;
  return Array.from({ length: Math.ceil(length / step) }, (_, index) => index * step);
}

export const percent = (part: number, whole: number): string =>
  `${Math.min(Math.max(part / (whole || 1), 0), 1) * 100}%`;

/** The shortest axis that holds these spans, where an open one lasts until `now`. */
export function axisOver(spans: { start: number; end: number | null }[], now: number): Axis {
  const start = Math.min(now, ...spans.map((span) => span.start));
  const end = Math.max(start + 1, ...spans.map((span) => span.end ?? now));
  return { start, length: end - start };
}

/** A wait that would squash the work around it. A retry's is part of the work, and may overlap an outage. */
export function isLeftOut(span: Span, now: number): boolean {
  if (span.kind !== 'wait' || span.reason === 'retry') return false;
  return span.reason === 'approval' || span.reason === 'fork' || (span.end ?? now) - span.start > LONGEST_WAIT_DRAWN_MS;
}

/** Gives a time's place on an axis that stands still during `waits`, which may overlap. */
export function without(waits: { start: number; end: number | null }[]): (time: number) => number {
  const inOrder = waits.toSorted((a, b) => a.start - b.start);
  return (time) => {
    let [place, reached] = [time, -Infinity];
    for (const { start, end } of inOrder) {
      const until = Math.min(end ?? time, time);
      place -= Math.max(until - Math.max(start, reached), 0);
      reached = Math.max(reached, until);
    }
    return place;
  };
}
