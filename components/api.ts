import type { Problem } from '@/i18n/problem';
import { once, type Write } from './once';
import { hasUnsaved } from './unsaved';

/** A value as it arrives after JSON: dates have become text. */
export type Json<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Json<Value[Key]> }
    : Value;

/** The server's refusal, in its own words. Status 0 means that it could not be reached. */
export class ApiError extends Error {
  readonly status: number;
  readonly reason: Problem['reason'];
  readonly params: Problem['params'];

  constructor(status: number, { message, reason, params }: Problem) {
    super(message);
    this.status = status;
    this.reason = reason;
    this.params = params;
  }
}

export type Query = Record<string, string | number | null | undefined>;

type Options = RequestInit & {
  /** Sent as the body, with POST unless `method` says otherwise. */
  json?: unknown;
  /** Empty values are left out. */
  query?: Query;
  /** What makes a write a repeat, where that is not its address and its whole body. */
  identity?: Write;
};

/** `fetch` that throws an `ApiError` for anything but success, and sends a signed-out person to sign in. */
export async function request(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  // biome-ignore lint/style/noRestrictedGlobals: this is the one place.
  const response = await fetch(url, init).catch((error: Error) => {
    throw init?.signal?.aborted ? error : new ApiError(0, error);
  });
  if (response.ok) return response;
  // With unsaved edits the page stays, so that they can be saved after a sign-in in another tab.
  if (response.status === 401 && location.pathname !== '/sign-in' && !hasUnsaved()) {
    location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
  }
  const body = await response.json().catch(() => null);
  throw new ApiError(response.status, body?.error?.message ? body.error : { message: `HTTP ${response.status}` });
}

async function send(url: URL, init: RequestInit) {
  const response = await request(url, init);
  return response.json().catch((error: Error) => {
    throw init.signal?.aborted ? error : new ApiError(0, error);
  });
}

const textOf = (body: RequestInit['body']) =>
  body instanceof File ? `${body.name} ${body.size} ${body.lastModified}` : String(body);

/** A conflict is also how the server says that a key is of no further use. */
const isConflict = (error: unknown) => error instanceof ApiError && error.status === 409;

/**
 * Calls one of our JSON routes by its whole path: `api<Page<Run>>('/api/v1/runs', { query: { q } })`.
 * A write is guarded against being made twice. A call with a `signal` may be abandoned, and so counts as a read.
 */
export async function api<Result = unknown>(path: string, options: Options = {}): Promise<Result> {
  const { json, query, identity, ...given } = options;
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(query ?? {})) {
    if (value || value === 0) url.searchParams.set(name, String(value));
  }
  const headers = new Headers(given.headers);
  if (json !== undefined) headers.set('content-type', 'application/json');
  const body = json === undefined ? {} : { method: 'POST', body: JSON.stringify(json) };
  const init = { ...body, ...given, headers };
  if (!init.method || init.signal) return send(url, init);

  function sendWith(key: string) {
    headers.set('idempotency-key', key);
    return send(url, init);
  }
  const write = identity ?? { target: url.pathname + url.search, content: `${init.method} ${textOf(init.body)}` };
  return once(write, sendWith, isConflict);
}
