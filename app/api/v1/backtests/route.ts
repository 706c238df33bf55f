import { newestFirst } from '@/lib/base/paging';
import { listBacktests, startBacktest } from '@/lib/forecasts/backtests/backtests';
import { backtestInput } from '@/lib/forecasts/backtests/plan';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists your backtests.', query: newestFirst }, ({ query, user, runtime }) =>
  listBacktests(runtime.db, user.id, query),
);

export const POST = route(
  { summary: 'Starts a backtest.', body: backtestInput, status: 202 },
  ({ body, user, request, runtime }) => startBacktest(runtime, user.id, body, request.signal),
);
