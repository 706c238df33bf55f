import { importForecasts, removeSource } from '@/lib/forecasts/imports/imports';
import { forecastOptions, sourceQuery } from '@/lib/forecasts/imports/options';
import { readBytes } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { MAX_MEGABYTES } from '@/lib/uploads/limits';

/** Imports forecasts from a file. */
export const POST = route({ query: forecastOptions }, async ({ query, user, request, runtime }) =>
  importForecasts(runtime.db, user.id, await readBytes(request, MAX_MEGABYTES), query),
);

/** Deletes the forecasts of one imported source. */
export const DELETE = route({ query: sourceQuery }, ({ query, user, runtime }) =>
  removeSource(runtime.db, user.id, query.source),
);
