import { fieldsOf, fieldsRequest } from '@/lib/finance/answer/fields/fields';
import { route } from '@/lib/http/route';
import { findRun, runParams } from '@/lib/log/runs';

/** Projects an answer into fields. */
export const POST = route(
  { params: runParams, body: fieldsRequest },
  async ({ runtime, user, params, body, request }) =>
    fieldsOf(runtime, await findRun(runtime.db, user.id, params.id), body.method, request.signal),
);
