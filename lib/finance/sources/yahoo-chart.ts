import { z } from 'zod';
import type { Bar } from '@/db/schema/prices';
import { rule } from '@/i18n/problem';
import { wellFormed } from '@/lib/text';
import { lastSession, type Series } from '../series';

/** Yahoo pads some names with runs of spaces. */
export const label = z
  .string()
  .transform((text) => wellFormed(text).replace(/\s+/g, ' ').trim())
  .nullish();

function isZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const column = z.array(z.number().nullable()).default([]);

const chart = z.object({
  meta: z.object({
    longName: label,
    shortName: label,
    fullExchangeName: label,
    exchangeName: label,
    currency: label,
    instrumentType: label,
    exchangeTimezoneName: z.string().refine(isZone, rule('not_time_zone')).nullish(),
    currentTradingPeriod: z.object({ regular: z.object({ start: z.number(), end: z.number() }) }).nullish(),
  }),
  timestamp: z.array(z.number()).default([]),
  indicators: z.object({
    quote: z.array(z.object({ open: column, high: column, low: column, close: column, volume: column })),
  }),
  events: z
    .object({
      splits: z.record(z.string(), z.object({ date: z.number(), numerator: z.number(), denominator: z.number() })),
      dividends: z.record(z.string(), z.object({ date: z.number(), amount: z.number(), currency: label })),
    })
    .partial()
    .optional(),
});

export const chartAnswer = z.object({ chart: z.object({ result: z.array(chart).nullish() }) });

/** By the zone's rules on each day: the answer's `gmtoffset` is today's, which puts summer's midnight bars a day early. */
function datesIn(timeZone: string) {
  // Swedish writes a date as YYYY-MM-DD.
  const { format } = new Intl.DateTimeFormat('sv-SE', { timeZone });
  return (seconds: number) => format(seconds * 1000);
}

/** Nothing where the answer has no prices, as for a delisted symbol. */
export function seriesOf(symbol: string, answer: z.output<typeof chartAnswer> | undefined): Series | undefined {
  const [result] = answer?.chart.result ?? [];
  const [quote] = result?.indicators.quote ?? [];
  if (!result || !quote) return undefined;
  const { meta, timestamp, events } = result;
  const dateOf = datesIn(meta.exchangeTimezoneName ?? 'UTC');

  // Today can come twice, as a bar and as the latest trade. The later one wins.
  const bars = new Map<string, Bar>();
  const blanks: string[] = [];
  for (const [index, seconds] of timestamp.entries()) {
    const at = (name: keyof typeof quote) => quote[name][index] ?? undefined;
    const close = at('close');
    const date = dateOf(seconds);
    if (close === undefined) blanks.push(date);
    else bars.set(date, { date, close, open: at('open'), high: at('high'), low: at('low'), volume: at('volume') });
  }
  if (bars.size === 0) return undefined;

  const session = meta.currentTradingPeriod?.regular;
  const lastTime = timestamp.at(-1) ?? 0;
  return {
    symbol,
    name: meta.longName ?? meta.shortName,
    exchange: meta.fullExchangeName ?? meta.exchangeName,
    currency: meta.instrumentType === 'INDEX' ? 'points' : meta.currency,
    source: 'yahoo',
    adjustedFor: 'splits',
    bars: [...bars.values()],
    splits: Object.values(events?.splits ?? {})
      .filter(({ numerator, denominator }) => numerator > 0 && denominator > 0)
      .toSorted((a, b) => a.date - b.date)
      .map(({ date, numerator, denominator }) => ({ date: dateOf(date), ratio: numerator / denominator })),
    dividends: Object.values(events?.dividends ?? {})
      .toSorted((a, b) => a.date - b.date)
      .map(({ date, amount, currency }) => ({
        date: dateOf(date),
        amount,
        ...(currency && currency !== meta.currency && { currency }),
      })),
    blanks: blanks.filter((date) => !bars.has(date)),
    ...(session && lastTime >= session.start ? lastSession(dateOf(lastTime), session.end * 1000) : {}),
  };
}
