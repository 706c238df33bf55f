import { deleteBacktest } from '@/lib/forecasts/backtests/backtests';
import { backtestParams, findBacktest } from '@/lib/forecasts/backtests/read';
import { route } from '@/lib/http/route';

/** Gives a backtest and its progress. */
export const GET = route({ params: backtestParams }, ({ params, user, runtime }) =>
  findBacktest(runtime.db, user.id, params.id),
);

/** Deletes a backtest and its forecasts. */
export const DELETE = route({ params: backtestParams }, ({ params, user, runtime }) =>
  deleteBacktest(runtime, user.id, params.id),
);
