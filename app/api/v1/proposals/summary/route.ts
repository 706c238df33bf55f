import { route } from '@/lib/http/route';

export const GET = route({}, ({ runtime, user }) => runtime.review.inbox.summary(user));
