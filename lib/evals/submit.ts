import { z } from 'zod';
import { AppError } from '@/lib/errors';
import { SAMPLE } from '@/lib/finance/sources/sources';
import type { Runtime } from '@/lib/runtime';
import { submission, submit } from '@/lib/sessions/submit';

export const evalSubmission = submission.pick({ message: true, sessionId: true, model: true, schema: true }).extend({
  data: z.enum([SAMPLE, 'live']).default(SAMPLE),
  /** Left out, the run has every tool. */
  tools: z.array(z.string().max(64)).max(200).optional(),
});

export async function submitEval(
  runtime: Runtime,
  ownerId: string,
  { data, ...input }: z.output<typeof evalSubmission>,
) {
  const known = await runtime.tools();
  const unknown = input.tools?.find((name) => !known.has(name));
  if (unknown !== undefined) throw new AppError('bad_request', `tools: there is no tool "${unknown}".`);
  return submit(runtime, ownerId, { ...input, origin: 'eval', dataset: data === SAMPLE ? SAMPLE : undefined });
}
