import { forecastFilter, listForecasts } from '@/lib/forecasts/read';
import { route } from '@/lib/http/route';

/** Lists your forecasts. */
export const GET = route({ query: forecastFilter }, ({ query, user, runtime }) =>
  listForecasts(runtime.db, user.id, query),
);
