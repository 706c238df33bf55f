import { idParams, route } from '@/lib/http/route';
import { resend } from '@/lib/triggers/results';

export const POST = route(
  { summary: 'Tries a failed delivery again.', params: idParams },
  ({ params, user, runtime }) => resend(runtime, user.id, params.id),
);
