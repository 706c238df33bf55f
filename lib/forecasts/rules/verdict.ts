import type { Problem, Stated } from '@/i18n/problem';
import { AppError, problem } from '@/lib/errors';
import type { Source } from '@/lib/finance/series';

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
