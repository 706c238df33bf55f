import { z } from 'zod';
import { dateOrder } from '@/lib/tables/dates';
import { wellFormed } from '@/lib/text';

export const sourceQuery = z.object({
  source: z.string('must name where the forecasts come from').trim().min(1).max(100).transform(wellFormed),
});

export const forecastOptions = sourceQuery.extend({ dates: dateOrder.optional() });

export type ForecastOptions = z.output<typeof forecastOptions>;
