import type { JSONObject } from '@ai-sdk/provider';
import type { z } from 'zod';
import { SUBMIT_OUTPUT } from '../run-state';
import { RunFailure, type Scope } from '../scope';
import { jsonInput } from '../tools/json-input';
import { defineRunTool } from '../tools/tool';
import { createToolbox, type Toolbox } from '../tools/toolbox';

const MAX_TRIES = 3;

/** A tool's input is an object, so a schema for anything else is given as the field `value`. */
function inputFor(schema: JSONObject) {
  const whole = jsonInput(schema);
  if (schema.type === 'object') return { input: whole, unwrap: (input: JSONObject) => input };
  const { $defs, definitions, ...value } = whole.schema;
  const unwrap = (input: JSONObject) => input.value ?? null;
  const wrapped = { type: 'object', properties: { value }, required: ['value'], $defs, definitions };
  return {
    input: { schema: wrapped, problems: (input: unknown) => whole.problems(unwrap(input as JSONObject)) },
    unwrap,
  };
}

export function withSubmitOutput(tools: Toolbox, schema: JSONObject | undefined, shape?: z.ZodObject): Toolbox {
  if (!schema) return tools;
  // A role's own shape can check more than its schema says.
  const { input, unwrap } = shape ? { input: shape, unwrap: (given: JSONObject) => given } : inputFor(schema);
  const submitOutput = defineRunTool({
    name: SUBMIT_OUTPUT,
    description: 'Gives your final answer, which a program will read, and ends the run. Do any research first.',
    effect: 'read',
    input,
    run(given, { run }) {
      run.record('output.submitted', { value: unwrap(given as JSONObject) });
      return 'Accepted.';
    },
  });
  return new Map([...tools, ...createToolbox([submitOutput], () => ({}))]);
}

/** A hook that holds a run with a schema to ending through `submit_output`. */
export function demandOutput({ run, role, log }: Scope): void {
  if (!run.request.schema || run.output || run.superseded) return;
  const { tries = MAX_TRIES } = role.output ?? {};
  if (run.outputTries >= tries) {
    throw new RunFailure(
      'no_output',
      `In ${tries} ${tries > 1 ? 'tries' : 'try'} the model gave no value that fits the schema. The trace has each one.`,
    );
  }
  if (!run.lastWord) return;
  const text = `[A program reads this answer, and needs it through ${SUBMIT_OUTPUT}. Call that now.]`;
  log.append({ runId: run.id, type: 'context.noted', data: { text, about: 'output' } });
}
