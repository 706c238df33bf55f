import { findForecast } from '@/lib/forecasts/read';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives a forecast with its updates and evidence.', params: idParams },
  ({ params, user, runtime }) => findForecast(runtime.db, user.id, params.id),
);
