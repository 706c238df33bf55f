import { unpair } from '@/lib/channels/chat-apps/pairings';
import { idParams, route } from '@/lib/http/route';

export const DELETE = route({ summary: 'Unpairs a chat.', params: idParams }, ({ runtime, user, params }) =>
  unpair(runtime.db, user.id, params.id),
);
