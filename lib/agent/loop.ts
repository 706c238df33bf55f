import type { Ending } from '@/lib/log/events';
import type { Hold } from '@/lib/log/hold';
import { askModel } from './ask-model';
import type { History } from './context/history';
import type { Model } from './models/model';
import type { Role } from './role';
import type { RunState } from './session-state';
import { dispatch } from './tools/dispatch';

const WRAP_UP = '[The step limit is reached. Answer now from what you have, and say what is still missing.]';

type Scope = { run: RunState; history: History; role: Role; model: Model; log: Hold; signal: AbortSignal };

/**
 * Ask the model, run the tools that it called, repeat until it calls none. `run` and `history` follow the log, and
 * the loop keeps no state of its own, so it picks up after a crash just as it goes on after a step.
 */
export async function runLoop({ run, history, role, model, log, signal }: Scope): Promise<Ending> {
  while (!run.lastWord) {
    await dispatch({ run, log, tools: role.tools, signal });

    if (run.steps >= role.maxSteps && !run.wrapUp) {
      log.append({ runId: run.id, type: 'context.noted', data: { text: WRAP_UP, wrapUp: 'budget' } });
    }

    await askModel(
      { run, log, model, signal },
      {
        system: role.instructions.content,
        messages: history.messages,
        tools: role.definitions.content,
        toolChoice: run.wrapUp && 'none',
      },
    );
  }
  const cutShort = run.lastWord.finishReason === 'length';
  return { status: 'completed', stopReason: run.wrapUp ?? (cutShort ? 'length' : 'answered') };
}
