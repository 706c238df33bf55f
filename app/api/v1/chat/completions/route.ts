import { completion, completionStream } from '@/lib/channels/openai/complete';
import { submitCompletion } from '@/lib/channels/openai/conversation';
import { completionRequest } from '@/lib/channels/openai/request';
import { originOf } from '@/lib/chat/reply';
import { idempotencyKeyOf } from '@/lib/http/body';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: "Asks the agent in the form of OpenAI's chat completions.", body: completionRequest },
  async ({ runtime, user, body, request }) => {
    const { id } = await submitCompletion(runtime, user.id, body, idempotencyKeyOf(request));
    const call = { backend: runtime, ownerId: user.id, runId: id, origin: originOf(request), request: body };
    return body.stream ? completionStream(call) : completion(call, request.signal);
  },
);
