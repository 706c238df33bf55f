import { listPairings } from '@/lib/chat-apps/pairings';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists the chats that speak as you.' }, ({ runtime, user }) =>
  listPairings(runtime.db, user.id),
);
