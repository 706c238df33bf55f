import { backtestInput } from '@/lib/forecasts/backtests/plan';
import { route } from '@/lib/http/route';

export const POST = route({ body: backtestInput }, ({ body, user, runtime }) =>
  runtime.backtests.estimate(user.id, body),
);
