import { problem } from '@/lib/base/errors';
import { type Ending, textOf } from '@/lib/log/events';
import { askModel } from './ask-model';
import type { LineUp } from './models/fallback';
import type { RunState } from './run-state';
import type { Scope } from './scope';
import { dispatch } from './tools/dispatch';

const NO_ANSWER: Ending = {
  status: 'failed',
  stopReason: 'error',
  error: { code: 'no_answer', ...problem('only_called_tools') },
};

function endingOf({ superseded, output: { submitted }, lastWord, wrapUp }: RunState): Ending | undefined {
  if (superseded) return { status: 'completed', stopReason: 'superseded' };
  if (!submitted && !lastWord) return undefined;
  if (!submitted && wrapUp && !textOf(lastWord?.content ?? []).trim()) return NO_ANSWER;
  const cutShort = lastWord?.finishReason === 'length';
  return { status: 'completed', stopReason: wrapUp ?? (cutShort ? 'length' : 'answered'), output: submitted?.value };
}

/**
 * Ask the model, run the tools that it called, repeat until it calls none. The loop keeps no state of its own, so it
 * picks up after a crash or a wait just as it goes on after a step.
 */
export async function runLoop(scope: Scope, models: LineUp): Promise<Ending> {
  for (;;) {
    await dispatch(scope);
    for (const hook of scope.role.hooks.beforeStep) await hook(scope);
    const ending = endingOf(scope.run);
    if (ending) return ending;
    await askModel(scope, models);
  }
}
