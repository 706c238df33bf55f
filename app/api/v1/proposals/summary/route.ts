import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Counts the proposals.' }, ({ runtime, user }) =>
  runtime.review.inbox.summary(user),
);
