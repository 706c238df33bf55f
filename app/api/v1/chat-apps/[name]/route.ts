import { z } from 'zod';
import { appParams as params } from '@/lib/channels/chat-apps/apps/apps';
import { route } from '@/lib/http/route';

/** Sets a chat app up, once its service has accepted the credentials. */
export const PUT = route(
  { params, body: z.record(z.string(), z.string()), role: 'admin' },
  ({ runtime, user, params, body }) => runtime.chatApps.save(params.name, body, user.id),
);

/** Removes a chat app and everyone's pairings with it. */
export const DELETE = route({ params, role: 'admin' }, ({ runtime, user, params }) =>
  runtime.chatApps.remove(params.name, user.id),
);
