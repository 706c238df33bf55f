import { deleteBacktest } from '@/lib/forecasts/backtests/backtests';
import { findBacktest } from '@/lib/forecasts/backtests/read';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Gives a backtest and its progress. */
export const GET = route({ params: idParams }, ({ params, user, runtime }) =>
  findBacktest(runtime.db, user.id, params.id),
);

/** Deletes a backtest and its forecasts. */
export const DELETE = route({ params: idParams }, ({ params, user, runtime }) =>
  deleteBacktest(runtime, user.id, params.id),
);
