import { z } from 'zod';
import { Failure, problem, problemOf } from '@/lib/base/errors';
import { modelOn } from './call';
import type { Connection } from './connections';
import { type Model, ModelError } from './model';
import { priceOf, windowOf } from './prices';
import type { ProviderId } from './provider-ids';
import { providers } from './providers';
import { transport } from './transport';

const MAX_LISTED = 500;

const listing = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

export async function openRemote(
  id: ProviderId,
  name: string,
  connection: Connection,
  stallMs: number,
  chosenWindow?: number,
): Promise<Model> {
  const { open, terminator } = providers[id];
  const { url, apiKey } = connection;
  const window = chosenWindow ?? (await windowOf(id, name, url));
  const stream = await open(name, { baseURL: url, apiKey, fetch: transport }, window);
  const price = await priceOf(id, name, url);
  return modelOn({ id: `${id}/${name}`, stream, price, window, stallMs, terminator, apiKey });
}

/** The chat models that a server says it has. */
export async function modelsOfServer({ url, apiKey }: Connection, timeoutMs: number): Promise<string[]> {
  const response = await fetch(`${url}/models`, {
    headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
    signal: AbortSignal.timeout(timeoutMs),
  });
  const { data: body } = listing.safeParse(await response.json().catch(() => null));
  if (!response.ok) throw new Failure(problem('list_status', { status: response.status }));
  if (!body) throw new Failure(problem('not_a_model_list'));
  const names = (body.data ?? []).map((model) => model.id);
  return names.filter((name) => !/embed/i.test(name)).slice(0, MAX_LISTED);
}

/** The model that a provider is asked for when none was chosen. */
export async function firstModelOf(id: ProviderId, connection: Connection, timeoutMs: number): Promise<string> {
  const known = connection.model ?? providers[id].models[0];
  if (known !== undefined) return known;
  const [first] = await modelsOfServer(connection, timeoutMs).catch((error: Error) => {
    const cause = error.name === 'TimeoutError' ? problem('no_answer_in', { ms: timeoutMs }) : problemOf(error);
    throw new ModelError('passing', 'model_unavailable', problem('no_model_list', { url: connection.url, cause }));
  });
  if (first) return first;
  throw new ModelError('fatal', 'model_not_found', problem('no_chat_model', { url: connection.url }));
}
