import { route } from '@/lib/http/route';
import { findRound, listRounds, roundFilter } from '@/lib/review/rounds';

export const GET = route({ summary: 'Lists the review rounds.', query: roundFilter }, ({ runtime, user, query }) =>
  listRounds(runtime.db, user, query),
);

export const POST = route({ summary: 'Starts a round now.', status: 202 }, async ({ runtime, user }) =>
  findRound(runtime.db, user, await runtime.review.startByHand(user.id)),
);
