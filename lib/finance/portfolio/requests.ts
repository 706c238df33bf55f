import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { wellFormed } from '@/lib/base/text';
import { isoCurrency } from '../currencies';
import { symbol } from '../series';

const MAX_AMOUNT = 1e15;

export const accountName = z.string().trim().max(60).overwrite(wellFormed);

const amount = z.number().refine((value) => Math.abs(value) < MAX_AMOUNT, rule('too_large'));

export const positionEntry = z.strictObject({
  symbol: symbol.describe('A ticker, or the currency of cash'),
  quantity: amount.describe('All that is held. Negative is short, 0 removes'),
  cash: z.boolean().optional(),
  cost: amount.min(0).optional().describe('Total paid, not per share'),
  currency: isoCurrency.optional().describe('Of cost'),
  account: accountName.optional(),
});

/** With no quantity, the position keeps its own, and the day from which it follows splits. */
export const positionEdit = positionEntry.partial({ quantity: true });

export type PositionEntry = z.output<typeof positionEdit>;

export const valuationQuery = z.object({ currency: isoCurrency.optional(), account: accountName.optional() });
