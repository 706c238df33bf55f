import type { JSONObject } from '@ai-sdk/provider';
import { z } from 'zod';
import type { Problem } from '@/i18n/problem';
import { jsonInput } from '@/lib/agent/tools/json-input';
import { problem, problemOf } from '@/lib/errors';
import { broken } from '@/lib/issues';
import { isDeeperThan } from '@/lib/nesting';

const MAX_LENGTH = 50_000;
const MAX_DEPTH = 32;

function problemWith(schema: JSONObject): Problem | undefined {
  if (isDeeperThan(MAX_DEPTH, schema)) return problem('too_deep', { max: MAX_DEPTH });
  if (JSON.stringify(schema).length > MAX_LENGTH) return problem('too_long', { limit: MAX_LENGTH });
  try {
    jsonInput(schema);
    return undefined;
  } catch (error) {
    return problem('not_schema', { cause: problemOf(error) });
  }
}

export const outputSchema = z.record(z.string(), z.unknown()).transform((given, context) => {
  const fault = problemWith(given as JSONObject);
  if (fault) context.addIssue(broken(fault));
  return given as JSONObject;
});
