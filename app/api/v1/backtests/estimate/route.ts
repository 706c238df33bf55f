import { backtestInput, estimateOf } from '@/lib/forecasts/backtests/plan';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Says what a backtest would take, and starts nothing.', body: backtestInput, scope: 'read' },
  ({ body, user, runtime }) => estimateOf(runtime, user.id, body),
);
