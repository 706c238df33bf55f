import { z } from 'zod';
import { type Problem, rule, type Stated } from '@/i18n/problem';
import { AppError, problem } from '@/lib/base/errors';
import { seriesId } from '@/lib/finance/economy';
import { type Source, symbol } from '@/lib/finance/series';

const op = z.enum(['above', 'below'], 'must be above or below');
const value = z.number('must be a number');

// A refinement, since a date format in a tool's schema is refused by some providers.
export const date = z
  .string()
  .trim()
  .refine((text) => z.iso.date().safeParse(text).success, rule('not_date'));

const period = z
  .string("must be FRED's date for the period, such as 2024-03-01")
  .transform((text) => (text.length === 7 ? `${text}-01` : text))
  .pipe(date);

const dataRule = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('close'), symbol, op, value }),
  z.object({ kind: z.literal('touch'), symbol, op, value }),
  z.object({
    kind: z.literal('return'),
    symbol,
    op,
    value: value.gt(-1, 'must be a fraction: -0.05 is -5%').lt(5, 'must be a fraction: 0.05 is 5%'),
  }),
  z.object({
    kind: z.literal('outperform'),
    symbol,
    versus: symbol,
    op: op.default('above'),
    value: z.literal(0, 'must be left out: outperform takes no margin').default(0),
  }),
  z.object({ kind: z.literal('fred'), symbol: seriesId, period, op, value }),
  z.object({
    kind: z.literal('polymarket'),
    symbol: z.string().regex(/^\d+$/, "must be the market's id, from prediction_markets"),
    op: z.literal('above', 'must be left out: the forecast is for the first outcome').optional(),
  }),
]);

const withoutNulls = (given: unknown) =>
  given instanceof Object ? Object.fromEntries(Object.entries(given).filter(([, each]) => each !== null)) : given;

/** A model is shown one flat object, which takes a quarter of the union's bytes. */
export const ruleInput = z.preprocess(
  withoutNulls,
  z
    .object({
      kind: z.enum(['close', 'touch', 'return', 'outperform', 'fred', 'polymarket']),
      symbol: z.string(),
      op: op.optional(),
      value: value.optional(),
      versus: z.string().optional(),
      period: z.string().optional(),
    })
    .transform((given): unknown => given)
    .pipe(dataRule),
);

export type Rule = z.output<typeof dataRule> | { kind: 'judgement' };
export type RuleOf<Kind extends Rule['kind']> = Extract<Rule, { kind: Kind }>;
export type PriceRule = RuleOf<'close' | 'touch' | 'return' | 'outperform'>;

/** A tie is neither above nor below. */
export const passes = (figure: number, side: 'above' | 'below', level: number): boolean =>
  side === 'above' ? figure > level : figure < level;

export function describeRule(rule: Rule, deadline: string): string {
  switch (rule.kind) {
    case 'close':
      return `${rule.symbol} closes ${rule.op} ${rule.value} on ${deadline}`;
    case 'touch':
      return `${rule.symbol} trades at or ${rule.op} ${rule.value} by ${deadline}`;
    case 'return':
      return `${rule.symbol}'s price return to ${deadline} is ${rule.op} ${Number((rule.value * 100).toFixed(6))}%`;
    case 'outperform':
      return `${rule.symbol}'s price return to ${deadline} is ${rule.op} that of ${rule.versus}`;
    case 'fred':
      return `${rule.symbol} for ${rule.period} first comes out ${rule.op} ${rule.value}`;
    case 'polymarket':
      return `Polymarket market ${rule.symbol} resolves to its first outcome`;
    case 'judgement':
      return `A question to be judged on ${deadline}`;
  }
}

/** A figure as a source gave it. Prices are in the shares of the day the forecast was made. */
export type Reading = {
  symbol: string;
  name?: string | null;
  source: Source | 'fred' | 'polymarket';
  date: string;
  value: number;
  unit?: string | null;
  /** For a price: the date of the last bar seen, finished or not. Splits after it are undone. */
  sharesOn?: string;
  /** For a FRED series that has a figure for each day. */
  daily?: boolean;
  /** For a market: the outcome that the figure is about. */
  outcome?: string;
};

/** Why data cannot settle a forecast now. */
export type Hold = {
  reason:
    | 'waiting'
    | 'prices_end'
    | 'unfinished'
    | 'gap'
    | 'suspect'
    | 'restated'
    | 'source'
    | 'unreleased'
    | 'unsettled';
  symbol?: string;
  date?: string;
  /** The source's own failure. */
  message?: string;
  messageDetail?: Problem;
};

export type Evidence = {
  readings: Reading[];
  /** Those that came between the opening and the readings. */
  splits?: { symbol: string; date: string; ratio: number }[];
  voided?: 'no_session' | 'no_winner' | 'no_figure';
};

/** An outcome of null voids the forecast. */
type Settled = { outcome: 0 | 1 | null; knownOn: string; evidence: Evidence };

export type Verdict = Settled | { hold: Hold };

export const alreadyKnown = (...stated: Stated) =>
  new AppError('unprocessable', 'already_known', { cause: problem(...stated) });
