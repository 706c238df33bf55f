import { route } from '@/lib/http/route';

/** Counts the proposals. */
export const GET = route({}, ({ runtime, user }) => runtime.review.inbox.summary(user));
