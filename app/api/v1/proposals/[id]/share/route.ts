import { idParams, route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Gives an approved lesson to every other user.', params: idParams, role: 'admin' },
  ({ runtime, user, params }) => runtime.review.share(user.id, params.id),
);
