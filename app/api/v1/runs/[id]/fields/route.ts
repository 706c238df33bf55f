import { fieldsOf, fieldsRequest } from '@/lib/finance/answer/fields/fields';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';
import { findRun } from '@/lib/log/runs';

/** Projects an answer into fields. */
export const POST = route({ params: idParams, body: fieldsRequest }, async ({ runtime, user, params, body, request }) =>
  fieldsOf(runtime, await findRun(runtime.db, user.id, params.id), body.method, request.signal),
);
