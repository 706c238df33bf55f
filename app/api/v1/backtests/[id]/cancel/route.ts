import { cancelBacktest } from '@/lib/forecasts/backtests/backtests';
import { idParams, route } from '@/lib/http/route';

export const POST = route({ summary: 'Stops a backtest.', params: idParams }, ({ params, user, runtime }) =>
  cancelBacktest(runtime, user.id, params.id),
);
