import { findForecast } from '@/lib/forecasts/read';
import { idParams, route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives a forecast with its updates and evidence.', params: idParams },
  ({ params, user, runtime }) => findForecast(runtime.db, user.id, params.id),
);
