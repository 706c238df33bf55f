import { deleteBacktest, findBacktest } from '@/lib/forecasts/backtests/backtests';
import { idParams, route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives a backtest and its progress.', params: idParams },
  ({ params, user, runtime }) => findBacktest(runtime.db, user.id, params.id),
);

export const DELETE = route(
  { summary: 'Deletes a backtest and its forecasts.', params: idParams },
  ({ params, user, runtime }) => deleteBacktest(runtime, user.id, params.id),
);
