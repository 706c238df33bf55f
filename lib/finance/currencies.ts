import { z } from 'zod';

const CODES = new Set(Intl.supportedValuesOf('currency'));

/** Yahoo's codes for a hundredth of a currency. `said` is for a model, which would read one as the currency itself. */
export const MINOR_UNITS = new Map([
  ['GBp', { of: 'GBP', said: 'pence, not pounds' }],
  ['GBX', { of: 'GBP', said: 'pence, not pounds' }],
  ['ZAc', { of: 'ZAR', said: 'cents, not rand' }],
  ['ILA', { of: 'ILS', said: 'agorot, not shekels' }],
  ['USX', { of: 'USD', said: 'US cents, not dollars' }],
]);

/** Signs and words that only one currency goes by. `$`, `¥` and `kr` are not among them. */
const SIGNS = new Map(
  Object.entries({
    ...{ '€': 'EUR', '£': 'GBP', '₹': 'INR', '₩': 'KRW', zł: 'PLN', US$: 'USD', HK$: 'HKD', C$: 'CAD', CA$: 'CAD' },
    ...{ A$: 'AUD', AU$: 'AUD', RMB: 'CNY', 元: 'CNY', 人民币: 'CNY', 港币: 'HKD', 港元: 'HKD', 美元: 'USD' },
  }),
);

export const isIsoCurrency = (code: string): boolean => CODES.has(code);

export const isoCurrency = z.string().trim().toUpperCase().refine(isIsoCurrency, 'must be a currency, such as USD');

/** The code for what a file or a source wrote, if that names one currency or its hundredth. */
export function currencyNamed(written: string): string | undefined {
  if (MINOR_UNITS.has(written)) return written;
  return SIGNS.get(written) ?? isoCurrency.safeParse(written).data;
}

/** The currency of a unit, and what turns an amount in that unit into it. */
export function majorOf(unit: string): { currency: string; scale: number } {
  const major = MINOR_UNITS.get(unit)?.of;
  return major ? { currency: major, scale: 0.01 } : { currency: unit, scale: 1 };
}
