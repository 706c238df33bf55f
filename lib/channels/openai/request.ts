import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { outputSchema } from '@/lib/sessions/submit';

export const MODEL = 'finbayes';

const content = z
  .union([z.string(), z.array(z.object({ type: z.literal('text'), text: z.string() }))], rule('not_text'))
  .nullish()
  .transform((given) => (Array.isArray(given) ? given.map(({ text }) => text).join('\n') : (given ?? '')));

const message = z.object({ role: z.enum(['system', 'developer', 'user', 'assistant']), content });

export type Message = z.output<typeof message>;

const responseFormat = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text') }),
  z.object({ type: z.literal('json_object') }),
  z.object({ type: z.literal('json_schema'), json_schema: z.object({ schema: outputSchema }) }),
]);

/** Sampling options are let through and not used. What would change the shape of the answer is refused. */
export const completionRequest = z.looseObject({
  model: z.literal(MODEL),
  messages: z
    .array(message)
    .min(1)
    .refine((all) => all.at(-1)?.role === 'user', "the last must be the user's"),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().optional() }).nullish(),
  response_format: responseFormat.nullish(),
  n: z.literal(1).nullish(),
  tools: z.array(z.unknown()).max(0, 'FinBayes calls its own tools, and takes none').nullish(),
});

export type CompletionRequest = z.output<typeof completionRequest>;

export function schemaOf({ response_format: format }: CompletionRequest) {
  if (format?.type === 'json_schema') return format.json_schema.schema;
  return format?.type === 'json_object' ? { type: 'object' } : undefined;
}
