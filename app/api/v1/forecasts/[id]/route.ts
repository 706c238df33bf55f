import { findForecast, forecastParams } from '@/lib/forecasts/read';
import { route } from '@/lib/http/route';

export const GET = route({ params: forecastParams }, ({ params, user, runtime }) =>
  findForecast(runtime.db, user.id, params.id),
);
