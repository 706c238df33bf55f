import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@/lib/errors';
import type { Hold } from '@/lib/log/hold';
import { type Model, ModelError, type ModelRequest } from './models/model';
import type { RunState } from './session-state';

/** About 16 s in all. */
const BACK_OFF_MS = [500, 1000, 2000, 4000, 8000];
const LONGEST_WAIT_MS = 5 * 60_000;

/** How long to wait before the next attempt, or null when there is to be none. */
function waitAfter({ tier, retryAfterMs = 0 }: ModelError, failures: number): number | null {
  const backOff = BACK_OFF_MS[failures];
  if (tier === 'fatal' || !backOff || retryAfterMs > LONGEST_WAIT_MS) return null;
  // Spread out, so that runs that failed together do not return together.
  return Math.max(retryAfterMs, Math.round(backOff * (0.75 + Math.random() / 2)));
}

type Scope = { run: RunState; log: Hold; model: Model; signal: AbortSignal };

/** One step: attempts until the model has responded. Each attempt is its own record in the log. */
export async function askModel({ run, log, model, signal }: Scope, request: ModelRequest): Promise<void> {
  const runId = run.id;
  for (let failures = 0; ; failures++) {
    signal.throwIfAborted();
    const data = { step: run.steps + 1, attempt: run.attempts + 1, toolChoice: request.toolChoice };
    // This commits while the model thinks. Nothing acts on the reply before it is committed too.
    const draft = log.draft(log.append({ runId, type: 'model.requested', data }).seq);
    try {
      log.append({ runId, type: 'model.responded', data: await model.call(request, { signal, onDelta: draft.add }) });
      return;
    } catch (thrown) {
      if (run.cancel.signal.aborted) log.append({ runId, type: 'model.stopped', data: { text: draft.written.text } });
      signal.throwIfAborted();
      const error = thrown instanceof ModelError ? thrown : new ModelError('fatal', 'internal', messageOf(thrown));
      const retryInMs = waitAfter(error, failures);
      log.append({
        runId,
        type: 'model.failed',
        data: { error: { code: error.code, message: error.message }, retryInMs },
      });
      if (retryInMs === null) throw error;
      await sleep(retryInMs, undefined, { signal });
    } finally {
      draft.close();
    }
  }
}
