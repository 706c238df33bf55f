import { idParams, route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives the runs that used a lesson, and the scores before and after it.', params: idParams },
  ({ runtime, user, params }) => runtime.review.inbox.effect(user, params.id),
);
