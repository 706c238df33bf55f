import type { JSONObject } from '@ai-sdk/provider';
import { z } from 'zod';
import { jsonInput } from '@/lib/agent/tools/json-input';
import { messageOf } from '@/lib/errors';
import { isDeeperThan } from '@/lib/nesting';

const MAX_LENGTH = 50_000;
const MAX_DEPTH = 32;

function problemWith(schema: JSONObject): string | undefined {
  if (isDeeperThan(MAX_DEPTH, schema)) return `is nested more than ${MAX_DEPTH} deep`;
  if (JSON.stringify(schema).length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`;
  try {
    jsonInput(schema);
    return undefined;
  } catch (error) {
    return `is not a valid JSON Schema: ${messageOf(error)}`;
  }
}

export const outputSchema = z.record(z.string(), z.unknown()).transform((given, context) => {
  const problem = problemWith(given as JSONObject);
  if (problem) context.addIssue(problem);
  return given as JSONObject;
});
