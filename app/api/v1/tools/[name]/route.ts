import type { JSONObject } from '@ai-sdk/provider';
import { z } from 'zod';
import { ruleFor } from '@/lib/agent/guardrails/rules';
import { newCallId } from '@/lib/agent/tools/call-id';
import { AppError } from '@/lib/errors';
import { route } from '@/lib/http/route';
import { pastDay } from '@/lib/sessions/as-of';

const accepts = {
  params: z.object({ name: z.string() }),
  query: z.strictObject({ asOf: pastDay.optional() }),
  body: z.looseObject({}),
};

export const POST = route(accepts, async ({ runtime, user, params, query, body, request }) => {
  const tool = (await runtime.tools()).get(params.name);
  if (!tool?.callable) throw new AppError('not_found', 'There is no read-only tool of that name.');
  if (query.asOf && tool.presentOnly) throw new AppError('bad_request', `asOf: ${tool.name} knows only the present.`);
  if (ruleFor(await runtime.rules.list(), 'main', tool.name) === 'deny') {
    throw new AppError('forbidden', `An admin has turned ${tool.name} off.`);
  }
  return {
    output: await tool.call(body as JSONObject, {
      ownerId: user.id,
      callId: newCallId(),
      signal: request.signal,
      ...query,
    }),
  };
});
