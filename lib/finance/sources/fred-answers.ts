import { z } from 'zod';
import type { Description } from './fred-catalog';
import { label } from './yahoo-chart';

/** `date` is the first day of a month or a quarter, and the last of a week. */
export type Observation = { date: string; value: number };

export type EconomicSeries = Description & { id: string; observations: Observation[] };

const EXPONENTS: Record<string, number> = { Thousands: 3, Millions: 6, Billions: 9, Trillions: 12 };

/** FRED writes a gap as "." or as nothing. "Billions of Dollars" become dollars, by moving the point in the text. */
export function seriesOf(id: string, about: Description, rows: { date: string; value: string }[]): EconomicSeries {
  const [, scale = '', counted = 'Number'] = /^(\w+ons|Thousands)(?: of (.+))?$/.exec(about.unit ?? '') ?? [];
  const exponent = EXPONENTS[scale];
  const observations = rows
    .map(({ date, value }) => ({ date, value: Number(`${value}e${exponent ?? 0}`) }))
    .filter(({ value }) => Number.isFinite(value));
  return { id, ...about, unit: exponent ? counted : about.unit, observations };
}

/** A file of one series. Its column is the id, followed in ALFRED's files by the vintage, as in `GDP_20240131`. */
export function readCsv(text: string) {
  const [header = '', ...lines] = text.trim().split(/\r?\n/);
  const [, column] = /^(?:DATE|observation_date),(\w+)$/.exec(header) ?? [];
  return { column, rows: lines.map((line) => ({ date: line.slice(0, 10), value: line.slice(11) })) };
}

export const observationsAnswer = z.object({
  observations: z.array(z.object({ date: z.iso.date(), value: z.string(), realtime_start: z.iso.date() })),
});

const described = z.object({ title: label, units: z.string(), frequency: z.string(), seasonal_adjustment: label });

export const seriesAnswer = z.object({ seriess: z.tuple([described], described) }).transform(
  ({ seriess: [{ title, units, frequency, seasonal_adjustment }] }): Description => ({
    name: [title, seasonal_adjustment].filter(Boolean).join(', '),
    unit: units,
    frequency,
  }),
);
