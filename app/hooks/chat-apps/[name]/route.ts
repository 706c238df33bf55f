import { appParams } from '@/lib/chat-apps/apps/apps';
import { bytes } from '@/lib/http/body';
import { openRoute } from '@/lib/http/route';

/** Takes a chat app's messages. Its adapter checks the signature. */
export const POST = openRoute(
  { params: appParams, body: bytes, megabytes: 1 },
  ({ runtime, params, body, request }) => {
    const { url, method, headers } = request;
    return runtime.chatApps.webhook(params.name, new Request(url, { method, headers, body: new Uint8Array(body) }));
  },
);
