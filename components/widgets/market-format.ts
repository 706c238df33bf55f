import { useFormatter } from 'next-intl';

type DateParts = { year?: 'numeric'; month?: 'short'; day?: 'numeric' };

/** Prices, changes and trading days in the reader's language. */
export function useMarketFormat() {
  const format = useFormatter();
  return {
    /** A trading day is a date, not an instant, so it is shown in the zone that it was parsed in. */
    day: (date: string | number, parts: DateParts = { year: 'numeric', month: 'short', day: 'numeric' }) =>
      format.dateTime(new Date(date), { ...parts, timeZone: 'UTC' }),
    price: (value: number) =>
      Math.abs(value) < 0.1
        ? format.number(value, { maximumSignificantDigits: 4 })
        : format.number(value, { minimumFractionDigits: 2, maximumFractionDigits: Math.abs(value) < 10 ? 4 : 2 }),
    change: (fraction: number) =>
      format.number(fraction, { style: 'percent', minimumFractionDigits: 2, signDisplay: 'exceptZero' }),
  };
}
