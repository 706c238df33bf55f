import type { JSONObject } from '@ai-sdk/provider';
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

export function withSubmitOutput(tools: Toolbox, schema: JSONObject | undefined): Toolbox {
  if (!schema) return tools;
  const { input, unwrap } = inputFor(schema);
  const submitOutput = defineRunTool({
    name: SUBMIT_OUTPUT,
    description: 'Gives your final answer, which a program will read, and ends the run. Do any research first.',
    effect: 'read',
    input,
    run(given: JSONObject, { run }) {
      run.record('output.submitted', { value: unwrap(given) });
      return 'Accepted.';
    },
  });
  return new Map([...tools, ...createToolbox([submitOutput], () => ({}))]);
}

/** A hook that holds a run with a schema to ending through `submit_output`. */
export function demandOutput({ run, log }: Scope): void {
  if (!run.request.schema || run.output || run.superseded) return;
  if (run.outputTries >= MAX_TRIES) {
    throw new RunFailure(
      'no_output',
      `In ${MAX_TRIES} tries the model gave no value that fits the schema. The trace has each one.`,
    );
  }
  if (!run.lastWord) return;
  const text = `[A program reads this answer, and needs it through ${SUBMIT_OUTPUT}. Call that now.]`;
  log.append({ runId: run.id, type: 'context.noted', data: { text, about: 'output' } });
}
