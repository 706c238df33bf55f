import type { JSONValue } from '@ai-sdk/provider';
import { AppError, messageOf, report } from '@/lib/errors';
import type { NewEvent, ToolCall, ToolOutcome } from '@/lib/log/events';
import type { Writer } from '@/lib/log/writer';
import { cut } from '@/lib/text';
import type { RunState } from '../session-state';
import { type BoundTool, type Toolbox, ToolTimeout } from './toolbox';

const MAX_SIDE_BY_SIDE = 8;
const MAX_LENGTH_FOR_MODEL = 16_000;
const MAX_STORED_LENGTH = 4_000_000;
const UNKNOWN_EFFECT = 'Interrupted, effect unknown. Check whether it took effect before you call it again.';

type Scope = { run: RunState; log: Writer & { ownerId: string }; tools: Toolbox; signal: AbortSignal };

const finished = (run: RunState, { id, name }: ToolCall, outcome: ToolOutcome): NewEvent => ({
  runId: run.id,
  type: 'tool.finished',
  data: { callId: id, name, ...outcome },
});

function capped(text: string): string {
  if (text.length <= MAX_LENGTH_FOR_MODEL) return text;
  return `${cut(text, MAX_LENGTH_FOR_MODEL)}\n[Cut from ${text.length} characters. Ask for less to see the rest.]`;
}

function shape(tool: BoundTool, result: unknown): ToolOutcome {
  const output = (result ?? null) as JSONValue;
  const json = JSON.stringify(output);
  if (json.length > MAX_STORED_LENGTH) throw new AppError('too_large', 'The result is too large. Ask for less.');
  const summary = capped(tool.summarize ? JSON.stringify(tool.summarize(output)) : json);
  return summary === json ? { status: 'ok', output } : { status: 'ok', output, summary };
}

function failure(tool: BoundTool | undefined, error: unknown): ToolOutcome {
  if (error instanceof ToolTimeout && tool?.effect === 'external') {
    return { status: 'interrupted', error: `${error.message} ${UNKNOWN_EFFECT}` };
  }
  if (!(error instanceof AppError)) report(`the tool ${tool?.name}`, error);
  return { status: 'error', error: capped(`Error: ${messageOf(error)}`) };
}

async function perform({ run, log, tools, signal }: Scope, call: ToolCall): Promise<void> {
  const tool = tools.get(call.name);
  try {
    if (!tool) throw new AppError('not_found', `There is no such tool. The tools are ${[...tools.keys()].join(', ')}.`);
    if (call.malformed !== undefined) {
      const hint = 'The arguments were cut off or were not a JSON object, so nothing ran. Send the whole call again.';
      throw new AppError('bad_request', hint);
    }
    const context = { ownerId: log.ownerId, callId: call.id, signal };
    const work = async () => finished(run, call, shape(tool, await tool.call(call.input, context)));
    if (tool.effect === 'write') await log.commitWith(work);
    else log.append(await work());
  } catch (error) {
    // A call that was stopped stays open, for whoever ends or resumes the run.
    if (!signal.aborted) log.append(finished(run, call, failure(tool, error)));
  }
}

/** Gives every open call a result. Neighbouring reads run side by side, and anything else alone and in order. */
export async function dispatch(scope: Scope): Promise<void> {
  const { run, log, tools, signal } = scope;
  const effectOf = ({ name }: ToolCall) => tools.get(name)?.effect ?? 'read';
  while (run.openCalls.size) {
    signal.throwIfAborted();
    const open = [...run.openCalls.values()];
    const firstWrite = open.findIndex((call) => effectOf(call) !== 'read');
    const group = open.slice(0, Math.min(firstWrite < 0 ? open.length : firstWrite || 1, MAX_SIDE_BY_SIDE));

    const lost = group.find((call) => call.started && effectOf(call) === 'external');
    if (lost) {
      log.append(finished(run, lost, { status: 'interrupted', error: UNKNOWN_EFFECT }));
      continue;
    }
    for (const { id, name, started } of group) {
      if (!started) log.append({ runId: run.id, type: 'tool.started', data: { callId: id, name } });
    }
    await log.flush();
    await Promise.all(group.map((call) => perform(scope, call)));
  }
}

/** Closes the calls of a run that is ending, saying of each whether it can have had an effect. */
export function abandonCalls({ run, log, tools }: Omit<Scope, 'signal'>): void {
  for (const call of [...run.openCalls.values()]) {
    const outcome: ToolOutcome =
      call.started && tools.get(call.name)?.effect === 'external'
        ? { status: 'interrupted', error: UNKNOWN_EFFECT }
        : { status: 'skipped', error: 'Skipped, with no effect: the run ended first.' };
    log.append(finished(run, call, outcome));
  }
}
