import { AppError } from '@/lib/errors';
import type { PriceImports } from '../imports/price-imports';
import type { Yahoo } from './yahoo';

export type Sources = { yahoo: Yahoo; imports: Pick<PriceImports, 'series' | 'listings'> };

/** The `dataset` of a run that reads the same prices on every computer. */
export const SAMPLE = 'sample';

const refuse = async () => ({ failure: new AppError('source_failed', 'This run reads only the sample data.') });

/** Sources that have nothing, cached or imported, which leaves the sample to answer. */
export const sampleOnly: Sources = {
  yahoo: { history: refuse, recent: refuse, search: refuse, listings: async () => [] },
  imports: { series: async () => undefined, listings: async () => [] },
};
