import { z } from 'zod';
import { messageOf } from '@/lib/errors';
import { evalSubmission } from './submit';

const list = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(item).min(1).max(100));

/** Words to find as they are, or a regular expression between slashes. Either ignores case. */
const text = z
  .string()
  .min(1)
  .transform((written, context) => {
    const source = /^\/(.+)\/$/s.exec(written)?.[1] ?? written.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    try {
      return { written, pattern: new RegExp(source, 'iu') };
    } catch (error) {
      context.addIssue(messageOf(error));
      return z.NEVER;
    }
  });

/** Any one of several values will do, where a question has more than one fair reading. */
const near = z.strictObject({ value: list(z.number()), within: z.number().min(0) });

/** Any one of `quote|price_history` will do. */
const toolChoice = z
  .string()
  .regex(/^[\w-]+(\|[\w-]+)*$/, "must be a tool's name, or several with | between them")
  .transform((names) => names.split('|'));

const field = z.union(
  [z.string(), z.number(), z.boolean(), z.null(), near],
  'must be a plain value, or { value, within }',
);

const expectation = z
  .strictObject({
    calls: list(toolChoice),
    neverCalls: list(toolChoice),
    numbers: list(near),
    says: list(text),
    neverSays: list(text),
    output: z.record(z.string(), field).refine((fields) => Object.keys(fields).length, 'must name a field'),
    stopReason: z.enum(['answered', 'command', 'budget', 'stalled', 'length']),
  })
  .partial()
  .refine((checks) => Object.keys(checks).length, 'must hold at least one check');

const { message, schema, data, tools } = evalSubmission.shape;

const turn = z.strictObject({ ask: message, schema, expect: expectation });

export const evalCase = turn
  .extend({
    name: z.string().regex(/^\P{Cc}{1,100}$/u, 'must be one line of at most 100 characters'),
    data,
    tools,
    followUps: z.array(turn).max(50).default([]),
  })
  .transform(({ name, data, tools, followUps, ...first }) => ({ name, data, tools, turns: [first, ...followUps] }));

export type Case = z.output<typeof evalCase>;
export type Expectation = z.output<typeof expectation>;
export type Near = z.output<typeof near>;
