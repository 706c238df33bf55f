import type { JSONObject, JSONValue } from '@ai-sdk/provider';
import type { z } from 'zod';
import { problem } from '@/lib/base/errors';
import { callsOf, type LogEvent, type RunOptions, type RunRequest } from '@/lib/log/events';
import { RunFailure, type Scope } from '../scope';
import { type JsonInput, jsonInput } from '../tools/json-input';
import { defineRunTool } from '../tools/tool';
import { adding, type Toolbox } from '../tools/toolbox';

export const SUBMIT_OUTPUT = 'submit_output';

const MAX_TRIES = 3;

export const noOutput = ({ schema }: RunRequest, { tools }: RunOptions) => ({
  submitted: undefined as { value: JSONValue } | undefined,
  tries: 0,
  /** The run may do nothing but submit. */
  only: Boolean(schema) && tools?.length === 0,
});

export function foldOutput(output: ReturnType<typeof noOutput>, { type, data }: LogEvent, request: RunRequest): void {
  if (type === 'output.submitted') output.submitted = data;
  if (type === 'context.noted' && data.about !== 'saving') output.only = Boolean(request.schema);
  if (type !== 'model.responded') return;
  if (output.only || callsOf(data.content).some(({ name }) => name === SUBMIT_OUTPUT)) output.tries++;
}

const submitOutput = (input: z.ZodObject | JsonInput, unwrap = (given: JSONObject): JSONValue => given) =>
  defineRunTool({
    name: SUBMIT_OUTPUT,
    description: 'Gives your final answer, which a program will read, and ends the run. Do any research first.',
    effect: 'read',
    input,
    run(given, { run }) {
      run.record('output.submitted', { value: unwrap(given as JSONObject) });
      return 'Accepted.';
    },
  });

/** A tool's input is an object, so a schema for anything else is given as the field `value`. */
function submitOutputFor(schema: JSONObject) {
  const whole = jsonInput(schema);
  if (schema.type === 'object') return submitOutput(whole);
  const { $defs, definitions, ...value } = whole.schema;
  const unwrap = (input: JSONObject) => input.value ?? null;
  const wrapped = { type: 'object', properties: { value }, required: ['value'], $defs, definitions };
  return submitOutput({ schema: wrapped, problems: (input) => whole.problems(unwrap(input as JSONObject)) }, unwrap);
}

const byShape = new WeakMap<z.ZodObject, ReturnType<typeof adding>>();

/** A role's own `shape` can check more than its schema says, and is converted once. */
export function withSubmitOutput(tools: Toolbox, schema: JSONObject | undefined, shape?: z.ZodObject): Toolbox {
  if (!schema) return tools;
  if (!shape) return adding([submitOutputFor(schema)])(tools);
  const add = byShape.get(shape) ?? adding([submitOutput(shape)]);
  byShape.set(shape, add);
  return add(tools);
}

/** A hook that holds a run with a schema to ending through `submit_output`. */
export function demandOutput({ run, role, log }: Scope): void {
  if (!run.request.schema || run.output.submitted || run.superseded) return;
  const { tries = MAX_TRIES } = role.output ?? {};
  if (run.output.tries >= tries) {
    throw new RunFailure('no_output', problem('no_valid_output', { tries }));
  }
  if (!run.lastWord) return;
  const text = `[A program reads this answer, and needs it through ${SUBMIT_OUTPUT}. Call that now.]`;
  log.append({ runId: run.id, type: 'context.noted', data: { text, about: 'output' } });
}
