import { resumeBacktest } from '@/lib/forecasts/backtests/backtests';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Goes on with a backtest that was stopped. */
export const POST = route({ params: idParams }, ({ params, user, runtime }) =>
  resumeBacktest(runtime, user.id, params.id),
);
