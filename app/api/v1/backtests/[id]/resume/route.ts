import { resumeBacktest } from '@/lib/forecasts/backtests/backtests';
import { backtestParams } from '@/lib/forecasts/backtests/read';
import { route } from '@/lib/http/route';

/** Goes on with a backtest that was stopped. */
export const POST = route({ params: backtestParams }, ({ params, user, runtime }) =>
  resumeBacktest(runtime, user.id, params.id),
);
