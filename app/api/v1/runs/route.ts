import { runFilter } from '@/lib/dashboard/filter';
import { listRuns } from '@/lib/dashboard/list-runs';
import { idempotencyKeyOf } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { submission, submit } from '@/lib/sessions/submit';

export const GET = route({ query: runFilter }, ({ runtime, user, query }) => listRuns(runtime.db, user, query));

export const POST = route({ body: submission, status: 202 }, ({ runtime, user, body, request }) =>
  submit(runtime, user.id, {
    ...body,
    channel: request.headers.has('authorization') ? 'api' : 'web',
    idempotencyKey: idempotencyKeyOf(request),
  }),
);
