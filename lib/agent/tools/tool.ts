import type { z } from 'zod';

/** What every call is given. A tool that needs more, such as prices, names it in the type of its second parameter. */
export type CallContext = { ownerId: string; callId: string; signal: AbortSignal };

export type Tool<Context = unknown, Input extends z.ZodObject = z.ZodObject, Output = unknown> = {
  name: string;
  description: string;
  /**
   * `read` changes nothing, so it runs beside others and again after a crash. `write` changes only our own database,
   * and commits with its result. `external` changes anything else, and is never repeated.
   */
  effect: 'read' | 'write' | 'external';
  /** The order of the keys is the order of a slash command's arguments. */
  input: Input;
  timeoutMs?: number;
  /** Throw an `AppError` whose message tells the model how to fix the call. */
  run(input: z.output<Input>, context: CallContext & Context): Promise<Output> | Output;
  /** What the model reads, where that is less than the whole output, which people still get. */
  summarize?(output: Output): unknown;
};

export function defineTool<Context, Input extends z.ZodObject, Output>(tool: Tool<Context, Input, Output>) {
  return tool;
}
