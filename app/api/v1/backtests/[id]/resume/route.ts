import { resumeBacktest } from '@/lib/forecasts/backtests/backtests';
import { backtestParams } from '@/lib/forecasts/backtests/read';
import { route } from '@/lib/http/route';

export const POST = route({ params: backtestParams }, ({ params, user, runtime }) =>
  resumeBacktest(runtime, user.id, params.id),
);
