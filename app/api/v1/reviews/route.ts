import { route } from '@/lib/http/route';
import { findRound, listRounds, roundFilter } from '@/lib/review/rounds';

/** Lists the review rounds. */
export const GET = route({ query: roundFilter }, ({ runtime, user, query }) => listRounds(runtime.db, user, query));

/** Starts a round now. */
export const POST = route({ status: 202 }, async ({ runtime, user }) =>
  findRound(runtime.db, user, await runtime.review.startByHand(user.id)),
);
