import { z } from 'zod';
import { AppError } from '@/lib/errors';
import { SAMPLE } from '@/lib/finance/sources/sources';
import type { Runtime } from '@/lib/runtime';
import { submission, submit } from '@/lib/sessions/submit';

export const evalSubmission = submission.pick({ message: true, sessionId: true, model: true, schema: true }).extend({
  data: z.enum([SAMPLE, 'live']).default(SAMPLE),
  /** The only tools that the run has. */
  tools: z.array(z.string().max(64)).max(200).optional(),
});

/** Tools that could bring in figures from beyond the sample. Those of MCP servers have `__` in their names. */
const readsElsewhere = (tool: string) =>
  ['fetch_page', 'web_search', 'search_history'].includes(tool) || tool.includes('__');

export async function submitEval(
  runtime: Runtime,
  ownerId: string,
  { data, ...input }: z.output<typeof evalSubmission>,
) {
  const known = await runtime.tools();
  const unknown = input.tools?.find((name) => !known.has(name));
  if (unknown !== undefined) throw new AppError('bad_request', `tools: there is no tool "${unknown}".`);
  if (data === 'live') return submit(runtime, ownerId, { ...input, origin: 'eval' });
  const tools = input.tools ?? [...known.keys()].filter((name) => !readsElsewhere(name));
  return submit(runtime, ownerId, { ...input, origin: 'eval', dataset: SAMPLE, tools });
}
