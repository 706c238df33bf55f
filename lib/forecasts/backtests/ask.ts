import { z } from 'zod';
import { SAMPLE } from '@/lib/finance/sources/sources';
import type { Backend } from '@/lib/queue/queue';
import { submission, submit } from '@/lib/sessions/submit';
import { describeRule } from '../rules/rule';
import type { Draft } from '../terms';
import type { Backtest } from './questions';

export const reply = z.object({
  probability: z.number().min(0.001).max(0.999),
  reasoning: z.string().max(4000).optional(),
});

const schema = submission.shape.schema.parse(z.toJSONSchema(reply, { target: 'draft-7', io: 'input' }));

/** Starts the run that answers one question. It sees only what was known on the day, and may change nothing. */
export function ask(backend: Backend, { ownerId, model, data }: Backtest, { rule, madeOn, resolvesOn }: Draft) {
  const message = [
    `How probable is it that ${describeRule(rule, resolvesOn)}, counted from the latest close?`,
    'Give your probability and, in a few sentences, your reasoning. It is recorded for you: do not call record_forecast.',
  ].join('\n\n');
  return submit(backend, ownerId, {
    message,
    schema,
    asOf: madeOn,
    mode: 'quick',
    origin: 'backtest',
    model: model ?? undefined,
    options: { dataset: data === 'sample' ? SAMPLE : undefined },
  });
}
