import { cancelBacktest } from '@/lib/forecasts/backtests/backtests';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Stops a backtest. */
export const POST = route({ params: idParams }, ({ params, user, runtime }) =>
  cancelBacktest(runtime, user.id, params.id),
);
