import type { JSONObject } from '@ai-sdk/provider';
import { z } from 'zod';
import { jsonInput } from '@/lib/agent/tools/json-input';
import { messageOf } from '@/lib/errors';

const MAX_LENGTH = 50_000;
const MAX_DEPTH = 32;

function isTooDeep(value: unknown, depth = 0): boolean {
  if (!value || typeof value !== 'object') return false;
  return depth >= MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

function problemWith(schema: JSONObject): string | undefined {
  if (isTooDeep(schema)) return `is nested more than ${MAX_DEPTH} deep`;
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
