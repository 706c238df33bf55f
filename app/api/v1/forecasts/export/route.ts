import { exportForecasts } from '@/lib/forecasts/export';
import { forecastFilter } from '@/lib/forecasts/read';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Downloads your forecasts as CSV.', query: forecastFilter },
  ({ query, user, runtime }) => exportForecasts(runtime.db, user.id, query),
);
