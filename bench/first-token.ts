// From sending a message to the first word of its answer.
import type { Finbayes } from './field';
import { FIRST_WORD } from './workload';

/** The rest of the stream is read too, so that the next measurement starts on an idle server. */
async function untilFirstWord(open: () => Promise<Response>): Promise<number> {
  const start = performance.now();
  let elapsed: number | undefined;
  for await (const chunk of (await open()).body ?? []) {
    if (Buffer.from(chunk).includes(FIRST_WORD)) elapsed ??= performance.now() - start;
  }
  if (!elapsed) throw new Error('The stream never had the first word.');
  return elapsed;
}

const messages = [{ role: 'user', content: 'Speak slowly' }];
const completion = (model: string) => ({ method: 'POST', body: JSON.stringify({ model, messages, stream: true }) });

export const firstTokenWays = (modelUrl: string, { api, request }: Finbayes) => ({
  bare: () => untilFirstWord(() => fetch(`${modelUrl}/chat/completions`, completion('bench'))),
  events: () =>
    untilFirstWord(async () => {
      const { id } = await api('/runs', { method: 'POST', body: JSON.stringify({ message: messages[0]?.content }) });
      return request(`/runs/${id}/events`, { headers: { accept: 'text/event-stream' } });
    }),
  completions: () => untilFirstWord(() => request('/chat/completions', completion('finbayes'))),
});
