import { idempotencyKeyOf } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { awaitRun, presentRun, waiting } from '@/lib/log/runs';
import { decideByMessage } from '@/lib/sessions/approvals';
import { submission, submit } from '@/lib/sessions/submit';
import { runFilter } from '@/lib/traces/dashboard/filter';
import { listRuns } from '@/lib/traces/dashboard/list-runs';

function channelOf({ headers }: Request) {
  if (!headers.has('authorization')) return 'web';
  return headers.get('finbayes-channel') === 'cli' ? 'cli' : 'api';
}

export const GET = route({ summary: 'Lists runs, newest first.', query: runFilter }, ({ runtime, user, query }) =>
  listRuns(runtime.db, user, query),
);

export const POST = route(
  {
    summary:
      'Sends a message to the agent. With `wait`, gives the whole run once it has ended or that many seconds have passed.',
    query: waiting,
    body: submission,
    status: 202,
  },
  async ({ runtime, user, query, body, request }) => {
    const sender = { channel: channelOf(request), idempotencyKey: idempotencyKeyOf(request) } as const;
    const input = { ...body, ...sender };
    const accepted = (await decideByMessage(runtime, user.id, input)) ?? (await submit(runtime, user.id, input));
    return query.wait
      ? presentRun(await awaitRun(runtime, user.id, accepted.id, query.wait, request.signal))
      : accepted;
  },
);
