import { estimateOf } from '@/lib/forecasts/backtests/estimate';
import { backtestInput } from '@/lib/forecasts/backtests/plan';
import { route } from '@/lib/http/route';

export const POST = route({ body: backtestInput }, ({ body, user, runtime }) => estimateOf(runtime, user.id, body));
