import { idParams, route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Fires a trigger now.', params: idParams, status: 202 },
  ({ params, user, runtime }) => runtime.triggers.runNow(user.id, params.id),
);
