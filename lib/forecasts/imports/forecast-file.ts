import { settleDates } from '@/lib/finance/imports/dates';
import { isMissing } from '@/lib/finance/imports/numbers';
import { refusal } from '@/lib/finance/imports/refusal';
import type { Dated } from '../scoring/walk-forward';
import { readOutcome, readProbability } from './cells';
import { type ForecastRow, forecastRows } from './forecast-rows';
import type { ForecastOptions } from './options';

/** What a file says of a forecast. */
export type Given = Dated & {
  question: string;
  status: 'open' | 'resolved' | 'void';
  resolvesOn: string | null;
  baseline: number | null;
};

export const keyOf = ({ madeOn, question }: Given): string => `${madeOn} ${question}`;

export const isSame = (a: Given, b: Given): boolean =>
  (['probability', 'status', 'outcome', 'resolvesOn', 'baseline'] as const).every((name) => a[name] === b[name]);

/** Until a forecast has an outcome, that column may hold a deadline to come. */
const resolvedOf = ({ outcome, resolved }: ForecastRow) => (isMissing(outcome) || isMissing(resolved) ? '' : resolved);

/** Each spelling is read once, since many forecasts share a day. */
function readDays(rows: ForecastRow[], order: ForecastOptions['dates']) {
  const lines = new Map<string, number>();
  for (const row of rows) {
    for (const text of [row.date, resolvedOf(row) || row.date]) lines.set(text, lines.get(text) ?? row.line);
  }
  const cells = Array.from(lines, ([text, line]) => ({ text, line }));
  const { values } = settleDates(cells, order);
  return new Map(cells.map(({ text }, index) => [text, values[index] as string]));
}

/** A row that repeats another is dropped; one that contradicts it is refused. */
export async function readForecastFile(bytes: Uint8Array, order?: ForecastOptions['dates']) {
  const { rows, skipped, inPercent } = await forecastRows(bytes);
  const days = readDays(rows, order);
  const seen = new Map<string, { line: number; given: Given }>();
  for (const row of rows) {
    const { line, question } = row;
    const madeOn = days.get(row.date) as string;
    const resolvesOn = days.get(resolvedOf(row)) ?? null;
    if (resolvesOn && resolvesOn < madeOn) throw refusal(`it was resolved on ${resolvesOn}, before it was made.`, line);
    const answer = readOutcome(row.outcome, line);
    const given: Given = {
      question,
      madeOn,
      resolvesOn,
      probability: readProbability(row.probability, inPercent('probability'), line),
      baseline: isMissing(row.baseline) ? null : readProbability(row.baseline, inPercent('baseline'), line),
      ...(typeof answer === 'number' ? { status: 'resolved', outcome: answer } : { status: answer, outcome: null }),
      knownOn: answer === 'open' ? null : (resolvesOn ?? madeOn),
    };
    const earlier = seen.get(keyOf(given));
    if (earlier && !isSame(earlier.given, given)) {
      throw refusal(`line ${earlier.line} has the same question and date, with other figures. Reword one.`, line);
    }
    if (!earlier) seen.set(keyOf(given), { line, given });
  }
  return { forecasts: Array.from(seen.values(), ({ given }) => given), skipped };
}
