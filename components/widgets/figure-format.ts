import { useFormatter } from 'next-intl';
import { useMarketFormat } from './market-format';

export type Format = (value: number | null | undefined) => string | undefined;

const orNothing =
  (write: (value: number) => string): Format =>
  (value) =>
    typeof value === 'number' ? write(value) : undefined;

/** Figures that may be missing, in the reader's language. A missing one is undefined, which tables and grids know. */
export function useFigureFormat() {
  const { number } = useFormatter();
  const market = useMarketFormat();
  const decimals = (digits: number) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });
  return {
    day: market.day,
    price: orNothing(market.price),
    /** 391.0B, or 3910亿. */
    amount: orNothing((value) => number(value, { notation: 'compact', maximumSignificantDigits: 4 })),
    decimal: orNothing((value) => number(value, decimals(2))),
    times: orNothing((value) => `${number(value, decimals(1))}×`),
    percent: orNothing((value) => number(value, { style: 'percent', ...decimals(1) })),
    change: orNothing((value) => number(value, { style: 'percent', ...decimals(1), signDisplay: 'exceptZero' })),
    /** With only the decimals that it has: an assumption, or a tick on an axis. */
    rate: (value: number) => number(value, { style: 'percent', maximumFractionDigits: 2 }),
  };
}

/** Two figures with a word or a sign between them, if both are there. */
export const both = (first: string | undefined, joint: string, second: string | undefined) =>
  first && second && `${first}${joint}${second}`;
