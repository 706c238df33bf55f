import { appParams as params } from '@/lib/chat-apps/apps/apps';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Resumes a chat app that a restore paused.', params, role: 'admin' },
  ({ runtime, user, params }) => runtime.chatApps.resume(params.name, user.id),
);
