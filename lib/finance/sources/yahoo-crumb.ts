import type { z } from 'zod';
import type { Client } from './client';
import { sharedRequests } from './shared-requests';

type Pass = { cookie: string; crumb: string };

/**
 * Reads the endpoints that answer 401 without a cookie and the crumb that belongs to it. The pair is fetched when
 * Yahoo asks for it, and kept in memory only.
 */
export function withCrumb(client: Client) {
  const share = sharedRequests<Pass>();
  let pass: Pass | undefined;

  async function newPass(signal: AbortSignal): Promise<Pass> {
    // It answers 404, and sets the cookie.
    const { headers } = await client.request('https://fc.yahoo.com', signal, { redirect: 'manual' });
    const cookie = headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; ');
    const { status, text } = await client.request('/v1/test/getcrumb', signal, { headers: { cookie } });
    if (status !== 200 || !/^[^\s<{]{1,64}$/.test(text)) {
      throw client.failed('gave no cookie and crumb, which it wants for this data. Prices and statements need none');
    }
    return { cookie, crumb: text };
  }

  const optionsOf = (used?: Pass) => used && { headers: { cookie: used.cookie }, secrets: { crumb: used.crumb } };

  /** Gives nothing for a 404. */
  return async function json<Value>(path: string, schema: z.ZodType<Value>, signal: AbortSignal) {
    const tried = pass;
    const { status, text } = await client.request(path, signal, optionsOf(tried));
    if (status === 200) return client.parse(text, schema);
    if (status === 404) return undefined;
    if (status !== 401 && status !== 403) throw client.failed(`answered HTTP ${status}`);
    if (pass === tried) pass = await share('pass', signal, newPass);
    return client.json(path, schema, signal, optionsOf(pass));
  };
}
