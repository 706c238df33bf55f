// Tool results that a case carries with it, so that it reads the same on any day and on any computer.

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { rule } from '@/i18n/problem';
import type { Tool } from '@/lib/agent/tools/tool';
import { AppError, problem } from '@/lib/base/errors';
import { cut } from '@/lib/base/text';

/** Their results follow from the input and the lessons, which is what an experiment varies. */
const COMPUTING = ['calculate', 'dcf', 'load_skill', 'read_result', 'run_code', 'search_tools'];

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The output is JSON in one string, which YAML reads many times faster than a tree. */
export const frozenCall = z
  .strictObject({
    tool: z.string().max(64),
    input: z.record(z.string(), z.unknown()),
    output: z.string().refine(isJson, rule('not_json')).optional(),
    error: z.string().optional(),
  })
  .refine(({ output, error }) => (output === undefined) !== (error === undefined), rule('output_or_error'));

export type FrozenCall = z.output<typeof frozenCall>;

export type FrozenIn = { experimentId: string; place: number };

declare module '@/lib/log/events' {
  interface RunOptions {
    /** The trial whose case holds tool results, which answer in place of the tools. */
    frozen?: FrozenIn;
  }
}

export const canFreeze = ({ name, effect, needsRun }: Pick<Tool, 'name' | 'effect' | 'needsRun'>): boolean =>
  effect === 'read' && !needsRun && (name === 'dcf' || !COMPUTING.includes(name));

/** From the experiment's own copy of the case. Unless the calls are `whole`, the sample answers the others. */
async function frozenIn(db: Database, { experimentId, place }: FrozenIn) {
  const { rows } = await db.raw<{ given: { data: string; frozen?: FrozenCall[] } }>(
    'select given from trials where experiment_id = $1 and place = $2 limit 1',
    [experimentId, place],
  );
  const { frozen: calls = [], data = 'frozen' } = rows[0]?.given ?? {};
  return { calls, whole: data === 'frozen' };
}

/** The input as the tool reads it, so that `aapl` finds what was frozen for `AAPL`. */
function asRead({ input: shape }: Pick<Tool, 'input'>, input: object): unknown {
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  return 'problems' in shape ? given : shape.safeParse(given).data;
}

function notFrozen(calls: FrozenCall[]): AppError {
  const kept = calls.filter(({ output }) => output).map(({ tool, input }) => `${tool} ${JSON.stringify(input)}`);
  const forModel = `There is data only for these calls: ${cut(kept.join('; '), 2000) || 'none'}.`;
  return new AppError('not_found', problem('not_frozen'), forModel);
}

/** In a run whose case has frozen results, the tool answers from them. */
export const freezable =
  (db: Database) =>
  <Context>(tool: Tool<Context>): Tool<Context> => {
    if (!canFreeze(tool)) return tool;
    const run: Tool<Context>['run'] = async (input, context) => {
      if (!context.run?.options.frozen) return tool.run(input, context);
      const { calls, whole } = await frozenIn(db, context.run.options.frozen);
      const same = calls.filter(
        (call) => call.tool === tool.name && isDeepStrictEqual(asRead(tool, call.input), input),
      );
      const { output, error } = same.find((call) => call.output) ?? same[0] ?? {};
      if (output) return JSON.parse(output);
      if (error) throw new AppError('source_failed', { message: error });
      if (tool.presentOnly || (whole && !COMPUTING.includes(tool.name))) throw notFrozen(calls);
      return tool.run(input, context);
    };
    return { ...tool, run };
  };
