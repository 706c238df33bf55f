import { estimateOf } from '@/lib/forecasts/backtests/estimate';
import { backtestInput } from '@/lib/forecasts/backtests/plan';
import { route } from '@/lib/http/route';

/** Says what a backtest would take, and starts nothing. */
export const POST = route({ body: backtestInput, scope: 'read' }, ({ body, user, runtime }) =>
  estimateOf(runtime, user.id, body),
);
