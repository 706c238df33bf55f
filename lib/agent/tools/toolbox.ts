import type { JSONSchema7, JSONValue, LanguageModelV4FunctionTool } from '@ai-sdk/provider';
import { z } from 'zod';
import { AppError } from '@/lib/errors';
import { describeIssues } from '@/lib/text';
import type { CallContext, Tool } from './tool';

const DEFAULT_TIMEOUT_MS = 30_000;

/** A tool with its context bound, as the dispatcher and the API use it. */
export type BoundTool = Pick<Tool, 'name' | 'description' | 'effect' | 'summarize'> & {
  definition: LanguageModelV4FunctionTool;
  /** Checks the input, and ends at the time limit or the signal whether or not the tool heeds them. */
  call(input: JSONValue, context: CallContext): Promise<unknown>;
};

export type Toolbox = ReadonlyMap<string, BoundTool>;

export class ToolTimeout extends AppError {}

function bind<Context>(tool: Tool<Context>, contextFor: (call: CallContext) => Context): BoundTool {
  const { name, description, effect, summarize, timeoutMs = DEFAULT_TIMEOUT_MS } = tool;
  const { $schema: _, ...inputSchema } = z.toJSONSchema(tool.input, { io: 'input' });
  // A misspelt optional key would otherwise be dropped, and the answer would be to another question.
  const strict = tool.input.strict();
  const keys = Object.keys(tool.input.shape).map((key) => (inputSchema.required?.includes(key) ? key : `${key}?`));

  function check(input: JSONValue) {
    // Many models write null for an optional argument that they leave out.
    const isObject = input && typeof input === 'object' && !Array.isArray(input);
    const given = isObject ? Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)) : input;
    const { data, error } = strict.safeParse(given);
    if (!error) return data;
    throw new AppError('bad_request', `${describeIssues(error)}. The input of ${name} is { ${keys.join(', ')} }.`);
  }

  async function call(input: JSONValue, context: CallContext) {
    const checked = check(input);
    context.signal.throwIfAborted();
    const stop = new AbortController();
    const stopped = new Promise((_resolve, reject) => {
      stop.signal.onabort = () => reject(stop.signal.reason);
    });
    const onAbort = () => stop.abort(context.signal.reason);
    const onTimeout = () =>
      stop.abort(new ToolTimeout('source_failed', `${name} timed out after ${timeoutMs / 1000} s.`));
    const timer = setTimeout(onTimeout, timeoutMs);
    context.signal.addEventListener('abort', onAbort);
    try {
      return await Promise.race([
        stopped,
        tool.run(checked, { ...contextFor(context), ...context, signal: stop.signal }),
      ]);
    } finally {
      clearTimeout(timer);
      context.signal.removeEventListener('abort', onAbort);
    }
  }

  const definition = { type: 'function' as const, name, description, inputSchema: inputSchema as JSONSchema7 };
  return { name, description, effect, summarize, definition, call };
}

/** Converts each schema once. `contextFor` gives the tools what they need beyond the call itself. */
export function createToolbox<Context>(tools: Tool<Context>[], contextFor: (call: CallContext) => Context): Toolbox {
  return new Map(tools.map((tool) => [tool.name, bind(tool, contextFor)]));
}
