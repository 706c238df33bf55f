import { codeRequest, issueCode } from '@/lib/chat-apps/pairings';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Makes a code that pairs the first chat to send it, within ten minutes.', body: codeRequest },
  ({ runtime, user, body }) => issueCode(runtime.db, user.id, body),
);
