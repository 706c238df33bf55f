import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { AppError } from '@/lib/errors';
import type { FinanceContext } from '@/lib/finance/context';
import { symbol } from '@/lib/finance/series';
import { kindOf } from '@/lib/finance/tools/filings';
import type { Sighting } from './sighting';

export const filingEvent = z.strictObject({
  type: z.literal('filing'),
  symbol,
  /** Left out, the main reports. */
  form: z
    .string()
    .trim()
    .regex(/^[\w /-]{1,20}$/, rule('not_form'))
    .optional(),
});

/** The day of the newest filing so far, and the filings of that day. */
export type FilingMemo = { filed: string; ids: string[] };

export async function newFilings(
  { symbol, form }: z.output<typeof filingEvent>,
  before: FilingMemo | null,
  { filings, signal }: Pick<FinanceContext, 'filings'> & { signal: AbortSignal },
): Promise<Sighting<FilingMemo>> {
  const { recent, stale } = await filings.recent(symbol, signal);
  if (stale) throw new AppError('source_failed', 'sec_silent');
  const { filed = '', ids = [] } = before ?? {};
  const unseen = recent.filter((filing) => filing.filed >= filed && !ids.includes(filing.id));
  const newest =
    unseen
      .map((filing) => filing.filed)
      .sort()
      .at(-1) ?? filed;
  const ofNewest = unseen.filter((filing) => filing.filed === newest).map(({ id }) => id);
  const wanted = before ? unseen.filter(kindOf(form, false)) : [];
  return {
    memo: { filed: newest, ids: newest === filed ? [...ids, ...ofNewest] : ofNewest },
    news: wanted.map(({ form, filed, id }) => `${symbol} filed a ${form} on ${filed}, with the id ${id}.`),
  };
}
