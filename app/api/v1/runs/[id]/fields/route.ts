import { fieldsOf, fieldsRequest } from '@/lib/finance/answer/fields/fields';
import { idParams, route } from '@/lib/http/route';
import { findRun } from '@/lib/log/runs';

export const POST = route(
  { summary: 'Projects an answer into fields.', params: idParams, body: fieldsRequest },
  async ({ runtime, user, params, body, request }) =>
    fieldsOf(runtime, await findRun(runtime.db, user.id, params.id), body.method, request.signal),
);
