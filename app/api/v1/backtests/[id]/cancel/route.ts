import { cancelBacktest } from '@/lib/forecasts/backtests/backtests';
import { backtestParams } from '@/lib/forecasts/backtests/read';
import { route } from '@/lib/http/route';

/** Stops a backtest. */
export const POST = route({ params: backtestParams }, ({ params, user, runtime }) =>
  cancelBacktest(runtime, user.id, params.id),
);
