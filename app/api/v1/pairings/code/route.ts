import { codeRequest, issueCode } from '@/lib/channels/chat-apps/pairings';
import { route } from '@/lib/http/route';

/** Makes a code that pairs the first chat to send it, within ten minutes. */
export const POST = route({ body: codeRequest }, ({ runtime, user, body }) => issueCode(runtime.db, user.id, body));
