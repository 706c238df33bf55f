import { exportForecasts } from '@/lib/forecasts/export';
import { forecastFilter } from '@/lib/forecasts/read';
import { route } from '@/lib/http/route';

/** Downloads your forecasts as CSV. */
export const GET = route({ query: forecastFilter }, ({ query, user, runtime }) =>
  exportForecasts(runtime.db, user.id, query),
);
