import { idempotencyKeyOf } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { listRuns, runFilter } from '@/lib/log/runs';
import { submission, submit } from '@/lib/sessions/submit';

export const GET = route({ query: runFilter }, ({ runtime, user, query }) => listRuns(runtime.db, user.id, query));

export const POST = route({ body: submission, status: 202 }, ({ runtime, user, body, request }) =>
  submit(runtime, user.id, {
    ...body,
    channel: request.headers.has('authorization') ? 'api' : 'web',
    idempotencyKey: idempotencyKeyOf(request),
  }),
);
