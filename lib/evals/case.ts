import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { messageOf } from '@/lib/base/errors';
import { submission } from '@/lib/sessions/submit';
import { frozenCall } from './frozen';

const list = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(item).min(1).max(100));

/** Words to find as they are, or a regular expression between slashes. Either ignores case. */
export const patternOf = (written: string): RegExp =>
  new RegExp(/^\/(.+)\/$/s.exec(written)?.[1] ?? written.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'iu');

const text = z
  .string()
  .min(1)
  .superRefine((written, context) => {
    try {
      patternOf(written);
    } catch (error) {
      context.addIssue(messageOf(error));
    }
  });

/** Any one of several values will do, where a question has more than one fair reading. */
const near = z.strictObject({ value: list(z.number()), within: z.number().min(0) });

/** Any one of `quote|price_history` will do. */
const toolChoice = z
  .string()
  .regex(/^[\w-]+(\|[\w-]+)*$/, "must be a tool's name, or several with | between them")
  .transform((names) => names.split('|'));

const field = z.union([z.string(), z.number(), z.boolean(), z.null(), near], rule('not_expected_value'));

const expectation = z
  .strictObject({
    calls: list(toolChoice),
    neverCalls: list(toolChoice),
    numbers: list(near),
    says: list(text),
    neverSays: list(text),
    /** A reference answer, which the judge compares with the one given. */
    agreesWith: z.string().min(1).max(20_000),
    output: z.record(z.string(), field).refine((fields) => Object.keys(fields).length, rule('no_field_named')),
    stopReason: z.enum(['answered', 'command', 'budget', 'stalled', 'length']),
  })
  .partial()
  .refine((checks) => Object.keys(checks).length, rule('no_checks'));

const { message, schema, asOf } = submission.shape;

export const evalMode = z.enum(['auto', 'quick', 'research']);

export const MAX_FOLLOW_UPS = 50;

const turn = z.strictObject({ ask: message, schema, expect: expectation });

export const evalCase = turn
  .extend({
    name: z
      .string()
      .min(1)
      .max(100)
      .regex(/^\P{Cc}*$/u, rule('not_one_line')),
    task: z.string().max(40).optional(),
    asOf,
    mode: evalMode.optional(),
    /** What answers a call that is not among the `frozen` ones. With `frozen`, nothing does. */
    data: z.enum(['sample', 'live', 'frozen']).default('sample'),
    frozen: z.array(frozenCall).max(1000).optional(),
    /** The only tools that the run has. */
    tools: z.array(z.string().max(64)).max(200).optional(),
    followUps: z.array(turn).max(MAX_FOLLOW_UPS).default([]),
  })
  .refine(({ data, frozen }) => data !== 'live' || !frozen, { path: ['frozen'], message: rule('frozen_and_live') })
  .transform(({ ask, schema, expect, followUps, ...rest }) => ({
    ...rest,
    turns: [{ ask, schema, expect }, ...followUps],
  }));

export type Case = z.output<typeof evalCase>;
export type Expectation = z.output<typeof expectation>;
export type Near = z.output<typeof near>;
