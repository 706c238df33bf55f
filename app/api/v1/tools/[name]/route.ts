import type { JSONObject } from '@ai-sdk/provider';
import { z } from 'zod';
import { callAlone } from '@/lib/agent/tools/call-alone';
import { route } from '@/lib/http/route';
import { pastDay } from '@/lib/sessions/as-of';

const accepts = {
  summary: 'Runs a read-only tool with no model.',
  params: z.object({ name: z.string() }),
  query: z.strictObject({ asOf: pastDay.optional() }),
  body: z.looseObject({}),
  scope: 'read' as const,
};

export const POST = route(accepts, async ({ runtime, user, params, query, body, request }) => {
  const context = { ownerId: user.id, signal: request.signal, ...query };
  return { output: await callAlone(await runtime.tools(), runtime.rules, params.name, body as JSONObject, context) };
});
