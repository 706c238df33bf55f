import { route } from '@/lib/http/route';

/** Lists the chats that results can be sent to. */
export const GET = route({}, async ({ user, runtime }) => ({
  items: await runtime.triggers.destinationsOf(user.id),
  next: null,
}));
