import { giveProbability, ownProbability } from '@/lib/forecasts/updates';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Puts your own probability beside the agent's. */
export const POST = route({ params: idParams, body: ownProbability }, ({ params, body, user, request, runtime }) =>
  giveProbability(runtime.db, runtime.viewsOf(user.id), {
    ownerId: user.id,
    ...params,
    ...body,
    signal: request.signal,
  }),
);
