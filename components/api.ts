/** A value as it arrives after JSON: dates have become text. */
export type Json<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Json<Value[Key]> }
    : Value;

/** The server's refusal, in its own words. Status 0 means that it could not be reached. */
export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

type Options = RequestInit & {
  /** Sent as the body, with POST unless `method` says otherwise. */
  json?: unknown;
  /** Empty values are left out. */
  query?: Record<string, string | number | null | undefined>;
};

/** `fetch` that throws an `ApiError` for anything but success, and sends a signed-out person to sign in. */
export async function request(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: Error) => {
    throw init?.signal?.aborted ? error : new ApiError(0, error.message);
  });
  if (response.ok) return response;
  if (response.status === 401 && location.pathname !== '/sign-in') {
    location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
  }
  const body = await response.json().catch(() => null);
  throw new ApiError(response.status, body?.error?.message ?? `HTTP ${response.status}`);
}

/** Calls one of our JSON routes by its whole path: `api<Page<Run>>('/api/v1/runs', { query: { q } })`. */
export async function api<Result = unknown>(path: string, { json, query, ...init }: Options = {}): Promise<Result> {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries(query ?? {})) {
    if (value || value === 0) url.searchParams.set(name, String(value));
  }
  const headers = new Headers(init.headers);
  if (json !== undefined) headers.set('content-type', 'application/json');
  const body = json === undefined ? {} : { method: 'POST', body: JSON.stringify(json) };
  const response = await request(url, { ...body, ...init, headers });
  return response.json();
}
