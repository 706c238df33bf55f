import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists the chats that results can be sent to.' }, async ({ user, runtime }) => ({
  items: await runtime.triggers.destinationsOf(user.id),
  next: null,
}));
