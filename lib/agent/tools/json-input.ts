import type { JSONObject, JSONValue } from '@ai-sdk/provider';
import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { withTimeout } from '@/lib/base/timeout';

/** A tool's input, for a schema that comes as JSON and not as zod. */
export type JsonInput = { schema: JSONObject; problems(value: JSONValue): string | undefined };

const MAX_PROBLEMS = 10;
const TIME_LIMIT_MS = 1000;

/** Throws if the schema is not a valid one. It fetches no remote `$ref`. */
export function jsonInput({ $schema: dialect, ...schema }: JSONObject): JsonInput {
  // A validator each, since one would keep every schema and refuse a repeated `$id`.
  const options = { strict: false, allErrors: true, logger: false } as const;
  const ajv = /draft-0\d/.test(String(dialect)) ? new Ajv(options) : new Ajv2020(options);
  const fits = addFormats(ajv).compile({ ...schema, $async: false });
  return {
    schema,
    problems(value) {
      const verdict = withTimeout(TIME_LIMIT_MS, () => fits(value));
      if (verdict) return undefined;
      if (verdict === undefined)
        return 'the input could not be checked in time; one of its texts may not match its pattern';
      const problems = (fits.errors ?? []).slice(0, MAX_PROBLEMS).map(({ instancePath, message, params }) => {
        const which = params.additionalProperty ?? params.allowedValues;
        return `${instancePath || 'the input'} ${message}${which ? `: ${JSON.stringify(which)}` : ''}`;
      });
      return problems.join('; ');
    },
  };
}
