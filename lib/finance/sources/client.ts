import type { z } from 'zod';
import { AppError, messageOf } from '@/lib/errors';
import { cut, describeIssues } from '@/lib/text';
import type { Rate } from './rate-limit';

const PAUSE_SECONDS = 30;
// Yahoo answers 429 to the user agents of HTTP libraries, and accepts this form.
const USER_AGENT = 'Mozilla/5.0 (compatible; FinBayes)';

export type Host = {
  /** As a person knows it. Every error begins with it. */
  name: string;
  /** Where a path is sent. A source with more hosts asks the others by whole URL. */
  origin: string;
  /** A base URL that takes the place of every origin. */
  mirror?: string;
  rate: Rate;
  /** For how long it turns away a caller that asked too often. */
  blockSeconds?: number;
  headers?: Record<string, string>;
  /** Query parameters that are added last, so that no cache key or error holds them. */
  secrets?: Record<string, string>;
  timeoutSeconds?: number;
  maxMegabytes?: number;
};

type Options = Pick<RequestInit, 'method' | 'body' | 'redirect'> & Pick<Host, 'headers' | 'secrets'>;

/** Nothing where the body is over the limit, which counts the bytes after decompression. */
async function readUpTo(response: Response, limit: number): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Reads one data source, unless there is a `refusal`. Every failure of the source is an `AppError` that names it. */
export function createClient(host: Host, acquireSlot: (signal: AbortSignal) => Promise<boolean>, refusal?: string) {
  const { name, origin, mirror, blockSeconds = PAUSE_SECONDS, timeoutSeconds = 8, maxMegabytes = 20 } = host;
  let pause: { until: number; failure: AppError } | undefined;

  const failed = (cause: string) => new AppError('source_failed', `${name} ${cause}.`);

  /** The calls that follow fail at once, so that they neither wait out a dead network nor prolong a rate limit. */
  function pauseFor(cause: string, seconds = PAUSE_SECONDS) {
    const until = Date.now() + seconds * 1000;
    if (!pause || until >= pause.until) pause = { until, failure: failed(cause) };
    return pause.failure;
  }

  /** The failure for an answer that says "too many requests". */
  function limited(status: number) {
    const wait = blockSeconds > 60 ? `${Math.ceil(blockSeconds / 60)} minutes` : 'a minute';
    return pauseFor(`is limiting requests (HTTP ${status}), so try again in ${wait}`, blockSeconds);
  }

  async function send(path: string, signal: AbortSignal, { headers, secrets, ...init }: Options) {
    const url = new URL(path, origin);
    const hidden = Object.entries({ ...host.secrets, ...secrets });
    for (const [parameter, value] of hidden) url.searchParams.set(parameter, value);
    const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
    try {
      const response = await fetch(mirror ? mirror.replace(/\/+$/, '') + url.pathname + url.search : url, {
        ...init,
        headers: { 'user-agent': USER_AGENT, ...host.headers, ...headers },
        signal: AbortSignal.any([signal, timeout]),
      });
      return { status: response.status, headers: response.headers, text: await readUpTo(response, maxMegabytes * 1e6) };
    } catch (error) {
      signal.throwIfAborted();
      if (timeout.aborted) throw pauseFor(`did not answer within ${timeoutSeconds} seconds`);
      // An address that fetch refuses is quoted whole, with its keys.
      throw pauseFor(`cannot be reached (${messageOf(error).replace(/\S+[?@]\S+/g, 'its address')})`);
    }
  }

  /** Any answer but a 429, for a source whose other statuses or whose headers mean something. */
  async function request(path: string, signal: AbortSignal, options: Options = {}) {
    if (refusal) throw failed(`was not asked, because ${refusal}`);
    if (pause && Date.now() < pause.until) throw pause.failure;
    if (!(await acquireSlot(signal))) throw failed('has had all the requests that it allows, so try again in a minute');
    const { status, headers, text } = await send(path, signal, options);
    if (status === 429) throw limited(status);
    if (text === undefined) throw failed(`answered with more than ${maxMegabytes} MB`);
    return { status, headers, text };
  }

  /** Gives nothing for a 404. */
  async function text(path: string, signal: AbortSignal, options?: Options) {
    const answer = await request(path, signal, options);
    if (answer.status === 404) return undefined;
    if (answer.status !== 200) throw failed(`answered HTTP ${answer.status}`);
    return answer.text;
  }

  function jsonOf(body: string): unknown {
    try {
      return JSON.parse(body);
    } catch {
      throw failed('answered with something other than JSON');
    }
  }

  function parse<Value>(body: string, schema: z.ZodType<Value>): Value {
    const { data, error } = schema.safeParse(jsonOf(body));
    if (error) throw failed(`answered in a form that is not known (${cut(describeIssues(error), 200)})`);
    return data;
  }

  /** Gives nothing for a 404. */
  async function json<Value>(path: string, schema: z.ZodType<Value>, signal: AbortSignal, options?: Options) {
    const body = await text(path, signal, options);
    return body === undefined ? undefined : parse(body, schema);
  }

  /** For a path that is always there, such as a search. */
  async function found<Value>(path: string, schema: z.ZodType<Value>, signal: AbortSignal) {
    const value = await json(path, schema, signal);
    if (value === undefined) throw failed('answered HTTP 404');
    return value;
  }

  return { json, found, text, request, parse, failed, limited };
}

export type Client = ReturnType<typeof createClient>;
