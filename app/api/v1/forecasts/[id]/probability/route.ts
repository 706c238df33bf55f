import { giveProbability, ownProbability } from '@/lib/forecasts/edits';
import { idParams, route } from '@/lib/http/route';

export const POST = route(
  { summary: "Puts your own probability beside the agent's.", params: idParams, body: ownProbability },
  ({ params, body, user, request, runtime }) =>
    giveProbability(runtime.db, runtime.viewsOf(user.id), {
      ownerId: user.id,
      ...params,
      ...body,
      signal: request.signal,
    }),
);
