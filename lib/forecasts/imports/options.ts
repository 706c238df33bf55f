import { z } from 'zod';
import { importOptions } from '@/lib/finance/imports/options';
import { wellFormed } from '@/lib/text';

export const sourceQuery = z.object({
  source: z.string('must name where the forecasts come from').trim().min(1).max(100).transform(wellFormed),
});

export const forecastOptions = sourceQuery.extend({ dates: importOptions.shape.dates });

export type ForecastOptions = z.output<typeof forecastOptions>;
