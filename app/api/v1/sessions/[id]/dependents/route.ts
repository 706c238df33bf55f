import { idParams, route } from '@/lib/http/route';
import { countDependents } from '@/lib/sessions/dependents';
import { findSession } from '@/lib/sessions/sessions';

export const GET = route(
  {
    summary: "Counts the forecasts' questions and the waiting proposals that deleting a chat would keep.",
    params: idParams,
  },
  async ({ runtime: { db }, user, params }) =>
    countDependents(db, (await findSession(db, user.id, params.id)).threadId),
);
