import { forecastParams } from '@/lib/forecasts/read';
import { giveProbability, ownProbability } from '@/lib/forecasts/updates';
import { route } from '@/lib/http/route';

/** Puts your own probability beside the agent's. */
export const POST = route(
  { params: forecastParams, body: ownProbability },
  ({ params, body, user, request, runtime }) =>
    giveProbability(runtime.db, runtime.viewsOf(user.id), {
      ownerId: user.id,
      ...params,
      ...body,
      signal: request.signal,
    }),
);
