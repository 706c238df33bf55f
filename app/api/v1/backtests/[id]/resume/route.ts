import { resumeBacktest } from '@/lib/forecasts/backtests/backtests';
import { idParams, route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Goes on with a backtest that was stopped.', params: idParams },
  ({ params, user, runtime }) => resumeBacktest(runtime, user.id, params.id),
);
