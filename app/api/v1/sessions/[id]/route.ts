import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';
import { deleteSession, findSession, renameSession, sessionChange } from '@/lib/sessions/sessions';

/** Gives a chat and its versions. */
export const GET = route({ params: idParams }, ({ runtime, user, params }) =>
  findSession(runtime.db, user.id, params.id),
);

/** Renames a chat. */
export const PATCH = route({ params: idParams, body: sessionChange }, ({ runtime, user, params, body }) =>
  renameSession(runtime.db, user.id, params.id, body.title),
);

/** Deletes a chat and all that quotes it. */
export const DELETE = route({ params: idParams }, ({ runtime, user, params }) =>
  deleteSession(runtime, user.id, params.id),
);
