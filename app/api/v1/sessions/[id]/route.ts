import { z } from 'zod';
import { idParams as params, route } from '@/lib/http/route';
import { deleteSession, findSession, renameSession, sessionChange } from '@/lib/sessions/sessions';

export const GET = route({ summary: 'Gives a chat and its versions.', params }, ({ runtime, user, params }) =>
  findSession(runtime.db, user.id, params.id),
);

export const PATCH = route(
  { summary: 'Renames a chat.', params, body: sessionChange },
  ({ runtime, user, params, body }) => renameSession(runtime.db, user.id, params.id, body.title),
);

export const DELETE = route(
  {
    summary:
      "Deletes a chat and all that quotes it. Its forecasts' questions and waiting proposals stay unless `erase` is true.",
    params,
    query: z.object({ erase: z.stringbool().optional() }),
  },
  ({ runtime, user, params, query }) => deleteSession(runtime, user.id, params.id, query.erase),
);
