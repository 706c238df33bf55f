import { z } from 'zod';
import { unpair } from '@/lib/channels/chat-apps/pairings';
import { route } from '@/lib/http/route';

/** Unpairs a chat. */
export const DELETE = route({ params: z.object({ id: z.uuid() }) }, ({ runtime, user, params }) =>
  unpair(runtime.db, user.id, params.id),
);
