import { listPairings } from '@/lib/channels/chat-apps/pairings';
import { route } from '@/lib/http/route';

/** Lists the chats that speak as you. */
export const GET = route({}, ({ runtime, user }) => listPairings(runtime.db, user.id));
