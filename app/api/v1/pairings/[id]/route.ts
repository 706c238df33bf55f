import { unpair } from '@/lib/chat-apps/pairings';
import { idParams, route } from '@/lib/http/route';

export const DELETE = route({ summary: 'Unpairs a chat.', params: idParams }, ({ runtime, user, params }) =>
  unpair(runtime.db, user.id, params.id),
);
