import type { Accepted } from '@/lib/sessions/submit';
import { type Client, post } from './client';

const text = { type: 'string' } as const;

/** The options that `ask` and `chat` share. */
export const askingOptions = { mode: text, model: text, 'as-of': text, session: text };

type Values = Partial<Record<keyof typeof askingOptions, string>>;

export function send(
  api: Client,
  { mode, model, session: sessionId, 'as-of': asOf }: Values,
  more: object,
): Promise<Accepted> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return post(api, '/runs', { mode, model, sessionId, asOf, timeZone, ...more });
}

export const stop = (api: Client, { id }: Accepted): Promise<unknown> =>
  post(api, `/runs/${id}/cancel`).catch(() => {});
