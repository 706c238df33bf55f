import { appParams } from '@/lib/channels/chat-apps/apps/apps';
import { readBytes } from '@/lib/http/body';
import { openRoute } from '@/lib/http/route';

/** Takes a chat app's messages. Its adapter checks the signature. */
export const POST = openRoute({ params: appParams }, async ({ runtime, params, request }) => {
  const { url, method, headers } = request;
  const body = new Uint8Array(await readBytes(request, 1));
  return runtime.chatApps.webhook(params.name, new Request(url, { method, headers, body }));
});
