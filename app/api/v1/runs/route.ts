import { runFilter } from '@/lib/dashboard/filter';
import { listRuns } from '@/lib/dashboard/list-runs';
import { idempotencyKeyOf } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { submission, submit } from '@/lib/sessions/submit';

function channelOf({ headers }: Request) {
  if (!headers.has('authorization')) return 'web';
  return headers.get('finbayes-channel') === 'cli' ? 'cli' : 'api';
}

/** Lists runs, newest first. */
export const GET = route({ query: runFilter }, ({ runtime, user, query }) => listRuns(runtime.db, user, query));

/** Sends a message to the agent. */
export const POST = route({ body: submission, status: 202 }, ({ runtime, user, body, request }) =>
  submit(runtime, user.id, {
    ...body,
    channel: channelOf(request),
    idempotencyKey: idempotencyKeyOf(request),
  }),
);
