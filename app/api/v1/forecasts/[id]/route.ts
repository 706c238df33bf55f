import { findForecast, forecastParams } from '@/lib/forecasts/read';
import { route } from '@/lib/http/route';

/** Gives a forecast with its updates and evidence. */
export const GET = route({ params: forecastParams }, ({ params, user, runtime }) =>
  findForecast(runtime.db, user.id, params.id),
);
