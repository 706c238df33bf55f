import { SUBMIT_OUTPUT } from '../output/submit-output';
import type { Scope } from '../scope';

/** Takes the tools away, and leaves the run one call in which to answer. */
export function wrapUp({ run, log }: Scope, about: 'budget' | 'stalled', cause: string): void {
  const answer = run.request.schema
    ? `Call ${SUBMIT_OUTPUT} now, from what you have.`
    : 'Call no more tools. Answer now from what you have, and say what is still missing and why you stopped.';
  log.append({ runId: run.id, type: 'context.noted', data: { text: `[${cause} ${answer}]`, about } });
}
