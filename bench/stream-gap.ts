import { fail, ok } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Account } from './account';

const TOKEN_MS = 10;
const TOKENS_A_STEP = 5;
const AT_LEAST_MS = 1000;

async function* tokens() {
  for (let sent = 0; sent < TOKENS_A_STEP; sent++) yield await sleep(TOKEN_MS, 'word ');
}

/**
 * The longest wait, in milliseconds, between two pieces of a run's stream while `work` is done over and over. Words need
 * no database, so the model calls a tool after every few, and each step has to be stored.
 */
export async function longestGap({ api, request, model }: Account, work: () => Promise<unknown>): Promise<number> {
  // Its first call loads a library.
  await api('/tools/calculate', { expression: '1' });
  let isWorking = true;
  model.reply(({ messages }) => ({
    text: tokens(),
    calls: isWorking ? [{ name: 'calculate', input: { expression: `${messages.length} + 1` } }] : [],
  }));
  const { id, sessionId } = await api('/runs', { message: 'Count on' });
  const { body } = await request(`/runs/${id}/events`, undefined, { headers: { accept: 'text/event-stream' } });

  const stream = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ''; !text.includes('text.delta'); ) {
    text = (await stream.read()).value ?? fail('The run wrote nothing.');
  }

  async function keepWorking() {
    const start = performance.now();
    while (performance.now() - start < AT_LEAST_MS) await work();
    isWorking = false;
  }

  async function listen() {
    let longest = 0;
    for (let last = performance.now(); !(await stream.read()).done; last = performance.now()) {
      longest = Math.max(longest, performance.now() - last);
    }
    ok(!isWorking, 'The run ended before the work did.');
    return longest;
  }

  const [longest] = await Promise.all([listen(), keepWorking()]);
  await api(`/sessions/${sessionId}`, undefined, { method: 'DELETE' });
  return longest;
}
