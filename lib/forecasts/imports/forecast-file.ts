import { problem } from '@/lib/errors';
import { type DateOrder, settleDates } from '@/lib/tables/dates';
import { isMissing, readNumber } from '@/lib/tables/numbers';
import { excerpt, refusal } from '@/lib/tables/refusal';
import type { Dated } from '../scoring/walk-forward';
import { type ForecastRow, forecastRows } from './forecast-rows';

const OUTCOMES = [
  [/^(1([.,]0+)?|yes|y|true|wahr|vrai|是|发生|已发生)$/i, 1],
  [/^(0([.,]0+)?|no|n|false|falsch|faux|否|未发生)$/i, 0],
  [/^(void|作废)$/i, 'void'],
] as const;

/** No probability has a thousands mark, so a comma and a point mean the same. `inPercent` is what the header says. */
function readProbability(text: string, inPercent: boolean, line: number): number {
  const number = readNumber(text.replace('%', '').replace(',', '.'), 'point');
  const value =
    number !== undefined && (inPercent || text.includes('%')) ? Number((number / 100).toPrecision(15)) : number;
  if (value !== undefined && value >= 0 && value <= 1) return value;
  throw refusal(problem('not_a_probability', { text: excerpt(text) }), line);
}

function readOutcome(text: string, line: number): 0 | 1 | 'void' | 'open' {
  const outcome = isMissing(text) ? 'open' : OUTCOMES.find(([shape]) => shape.test(text))?.[1];
  if (outcome !== undefined) return outcome;
  throw refusal(problem('not_an_outcome', { text: excerpt(text) }), line);
}

/** What a file says of a forecast. */
export type FileForecast = Dated & {
  question: string;
  status: 'open' | 'resolved' | 'void';
  resolvesOn: string | null;
  baseline: number | null;
};

export const keyOf = ({ madeOn, question }: FileForecast): string => `${madeOn} ${question}`;

export const isSame = (a: FileForecast, b: FileForecast): boolean =>
  (['probability', 'status', 'outcome', 'resolvesOn', 'baseline'] as const).every((name) => a[name] === b[name]);

/** Until a forecast has an outcome, that column may hold a deadline to come. */
const resolvedOf = ({ outcome, resolved }: ForecastRow) => (isMissing(outcome) || isMissing(resolved) ? '' : resolved);

/** Each spelling is read once, since many forecasts share a day. */
function readDays(rows: ForecastRow[], order?: DateOrder) {
  const lines = new Map<string, number>();
  for (const row of rows) {
    for (const text of [row.date, resolvedOf(row) || row.date]) lines.set(text, lines.get(text) ?? row.line);
  }
  const cells = Array.from(lines, ([text, line]) => ({ text, line }));
  const { values } = settleDates(cells, order);
  return new Map(cells.map(({ text }, index) => [text, values[index] as string]));
}

/** A row that repeats another is dropped; one that contradicts it is refused. */
export async function readForecastFile(bytes: Uint8Array, order?: DateOrder) {
  const { rows, skipped, inPercent } = await forecastRows(bytes);
  const days = readDays(rows, order);
  const seen = new Map<string, { line: number; given: FileForecast }>();
  for (const row of rows) {
    const { line, question } = row;
    const madeOn = days.get(row.date) as string;
    const resolvesOn = days.get(resolvedOf(row)) ?? null;
    if (resolvesOn && resolvesOn < madeOn) throw refusal(problem('resolved_before_made', { date: resolvesOn }), line);
    const answer = readOutcome(row.outcome, line);
    const given: FileForecast = {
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
      throw refusal(problem('twin_forecasts', { line: earlier.line }), line);
    }
    if (!earlier) seen.set(keyOf(given), { line, given });
  }
  return { forecasts: Array.from(seen.values(), ({ given }) => given), skipped };
}
