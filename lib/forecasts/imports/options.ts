import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { dateOrder } from '@/lib/tables/dates';
import { wellFormed } from '@/lib/text';

export const sourceQuery = z.object({
  source: z.string(rule('no_source_named')).trim().min(1).max(100).transform(wellFormed),
});

export const forecastOptions = sourceQuery.extend({ dates: dateOrder.optional() });

export type ForecastOptions = z.output<typeof forecastOptions>;
