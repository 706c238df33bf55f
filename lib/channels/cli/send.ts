import { addAbortListener } from 'node:events';
import type { Accepted } from '@/lib/sessions/submit';
import { type Client, post } from './client';

const text = { type: 'string' } as const;

/** The options that `ask` and `chat` share. */
export const askingOptions = { mode: text, model: text, 'as-of': text, session: text };

type Values = Partial<Record<keyof typeof askingOptions, string>>;

/** The run is cancelled when `signal` fires, also if it did while the message was on its way. */
export async function send(
  api: Client,
  { mode, model, session: sessionId, 'as-of': asOf }: Values,
  more: object,
  signal: AbortSignal,
): Promise<Accepted> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const accepted = await post<Accepted>(api, '/runs', { mode, model, sessionId, asOf, timeZone, ...more });
  addAbortListener(signal, () => void post(api, `/runs/${accepted.id}/cancel`).catch(() => {}));
  return accepted;
}
