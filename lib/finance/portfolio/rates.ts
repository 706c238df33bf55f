import type { Close } from '../analytics/returns';
import { attempt, type Look, markOf } from './marks';

export type Rate = ReturnType<typeof markOf> & { currency: string; pair: string; closes: Close[] };

async function rateFrom(look: Look, currency: string, pair: string, isInverse: boolean): Promise<Rate | undefined> {
  const { series } = await attempt(look, pair);
  const quoted = series?.bars.filter(({ close }) => close > 0) ?? [];
  if (!series || quoted.length === 0) return undefined;
  const closes = quoted.map(({ date, close }) => ({ date, close: isInverse ? 1 / close : close }));
  return { ...markOf({ ...series, bars: closes }, look.today), currency, pair, closes };
}

/** Units of `base` for one of `currency`, from that pair or from its inverse, whichever is up to date. */
async function rateOf(look: Look, currency: string, base: string): Promise<Rate | undefined> {
  const direct = await rateFrom(look, currency, `${currency}${base}=X`, false);
  if (direct && !direct.old) return direct;
  const inverse = await rateFrom(look, currency, `${base}${currency}=X`, true);
  return inverse && inverse.date > (direct?.date ?? '') ? inverse : direct;
}

export async function ratesInto(look: Look, base: string, currencies: string[]): Promise<Map<string, Rate>> {
  const foreign = [...new Set(currencies)].filter((currency) => currency !== base);
  const rates = await Promise.all(foreign.map((currency) => rateOf(look, currency, base)));
  return new Map(rates.flatMap((rate) => (rate ? [[rate.currency, rate]] : [])));
}
