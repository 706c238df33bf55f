import { addAbortListener } from 'node:events';
import type { Settings } from '@/lib/base/settings';
import type { Accepted } from '@/lib/sessions/submit';
import { runningServer } from './address';

/** The error in an answer of the API. A proxy in front of it answers with a page, or JSON, of its own. */
export function refusal(url: string, status: number, body: string): Error {
  const unexplained = `${url} answered HTTP ${status}.`;
  try {
    return new Error(JSON.parse(body).error.message ?? unexplained);
  } catch {
    return new Error(unexplained);
  }
}

/** Calls a route below `/api/v1`. */
export type Api = <Answer>(path: string, init?: RequestInit) => Promise<Answer>;

export type Client = Api & {
  url: string;
  headers: Record<string, string>;
  /** `fetch` for any path of the server. */
  request(path: string, init?: RequestInit): Promise<Response>;
};

type Server = { url(): Promise<string>; hold?(): Promise<(() => void) | undefined>; close?(): Promise<void> };

/** The server stays for as long as `work` lasts. `running` is its address, if it will still be there afterwards. */
export type Connect = <Result>(work: (api: Client, running: string | undefined) => Promise<Result>) => Promise<Result>;

async function clientOf(server: Server, token: string): Promise<Client> {
  const headers = { authorization: `Bearer ${token}`, 'finbayes-channel': 'cli' };

  function request(path: string, init?: RequestInit): Promise<Response> {
    const own = Object.fromEntries(new Headers(init?.headers));
    const send = () => fetch(`${client.url}${path}`, { ...init, headers: { ...own, ...headers } });
    return send().catch(async (error) => {
      if (error.cause?.code !== 'ECONNREFUSED') throw error;
      // If the command whose server this was has been killed, another takes its place, or this one does.
      client.url = await server.url();
      return send();
    });
  }

  const api: Api = async (path, init) => {
    const response = await request(`/api/v1${path}`, init);
    if (!response.ok) throw refusal(client.url, response.status, await response.text());
    return response.json();
  };
  const client = Object.assign(api, { url: await server.url(), headers, request });
  return client;
}

/**
 * For a command that lasts, and needs the server only now and then: between its visits it keeps no other command
 * waiting. Where no server runs, the ordinary one is started for as long as `work` lasts.
 */
export async function withConnector(
  settings: Settings,
  work: (connect: Connect) => Promise<void>,
  { worker = false } = {},
) {
  const found = settings.serverUrl ? undefined : await runningServer(settings);
  const running = settings.serverUrl ?? (found?.temporary ? undefined : found?.url);
  const server: Server = running
    ? { url: async () => running }
    : (await import('./temporary-server')).temporaryServer(settings, worker);
  const connect: Connect = async (piece) => {
    const release = await server.hold?.();
    try {
      return await piece(await clientOf(server, settings.token), running);
    } finally {
      release?.();
    }
  };
  try {
    // A server that cannot start is reported now, and not with the first message.
    await server.url();
    await work(connect);
  } finally {
    await server.close?.();
  }
}

/** For a command that connects once. */
export const withApi = (
  settings: Settings,
  work: (api: Client, running: string | undefined) => Promise<void>,
  options?: { worker?: boolean },
) => withConnector(settings, (connect) => connect(work), options);

export const post = <Answer>(api: Api, path: string, body: object = {}) =>
  api<Answer>(path, { method: 'POST', body: JSON.stringify(body) });

/** The two kinds of option that `parseArgs` knows. */
export const text = { type: 'string' } as const;
export const flag = { type: 'boolean' } as const;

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
