import { z } from 'zod';
import { outageIn } from '@/db/outage';
import type { Problem } from '@/i18n/problem';
import type { User } from '@/lib/auth/access';
import type { Grant } from '@/lib/auth/tokens';
import { AppError, problem, problemOf, report } from '@/lib/base/errors';
import { issuesOf } from '@/lib/base/issues';
import type { Runtime } from '@/lib/runtime';
import { bytes, readBytes, readJson } from './body';
import { currentRuntime } from './current-runtime';
import { handleOnce } from './idempotency';

/** Of a route in a folder `[id]`. */
export const idParams = z.object({ id: z.uuid() });

type Accepts<Params, Query, Body> = {
  /** What the route does, for the OpenAPI document. */
  summary?: string;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** The schema of a JSON body, or `bytes` for a file. */
  body?: z.ZodType<Body>;
  /** The body's limit, where it needs more than most. */
  megabytes?: number;
  role?: 'admin';
  /** What an API token must allow, where that is not `read` for a GET and `write` for the rest. */
  scope?: Grant['scope'];
  /** The status of a success, where that is not 200. */
  status?: number;
};

type Input<Params, Query, Body, Caller> = {
  params: Params;
  query: Query;
  body: Body;
  user: Caller;
  request: Request;
  runtime: Runtime;
};

function parse<Value>(schema: z.ZodType<Value> | undefined, value: unknown, code: AppError['code']): Value {
  const { data, error } = schema?.safeParse(value) ?? {};
  if (error) throw new AppError(code, issuesOf(error));
  return data as Value;
}

const COMPRESS_FROM_CHARACTERS = 8192;

/** Next compresses whatever does not forbid it, which for a small answer costs more than it saves. */
function jsonResponse(value: unknown, status?: number): Response {
  const body = JSON.stringify(value);
  const caching = body.length < COMPRESS_FROM_CHARACTERS ? 'no-store, no-transform' : 'no-store';
  return new Response(body, { status, headers: { 'content-type': 'application/json', 'cache-control': caching } });
}

function failureResponse(status: number, code: string, cause: Problem): Response {
  const response = jsonResponse({ error: { ...cause, code } }, status);
  if (status === 429) response.headers.set('retry-after', '60');
  return response;
}

function errorResponse(error: unknown): Response {
  if (error instanceof AppError) return failureResponse(error.status, error.code, error.problem);
  report('a request', error);
  if (outageIn(error)) return failureResponse(503, 'unavailable', problemOf(error));
  return failureResponse(500, 'internal', problem('internal'));
}

type Handle<Given> = (input: Given) => unknown;

/** Who may call a route. The walk in `access.test.ts` fails for a handler that has no rule. */
type Access = 'anyone' | 'member' | 'admin';

function handlerFor<Params, Query, Body, Caller>(
  access: Access,
  accepts: Accepts<Params, Query, Body>,
  identify: (runtime: Runtime, request: Request) => Promise<Caller>,
  handle: Handle<Input<Params, Query, Body, Caller>>,
) {
  const read = accepts.body === (bytes as z.ZodType) ? readBytes : readJson;
  async function handler(request: Request, context: { params: Promise<unknown> }): Promise<Response> {
    const runtime = currentRuntime();
    try {
      const user = await identify(runtime, request);
      const params = parse(accepts.params, await context.params, 'not_found');
      const query = parse(accepts.query, Object.fromEntries(new URL(request.url).searchParams), 'bad_request');
      const body = parse(accepts.body, accepts.body && (await read(request, accepts.megabytes)), 'bad_request');
      const result = await handle({ params, query, body, user, request, runtime });
      if (!(result instanceof Response)) return jsonResponse(result ?? {}, accepts.status);
      if (!result.headers.has('cache-control')) result.headers.set('cache-control', 'no-store');
      return result;
    } catch (error) {
      return errorResponse(error);
    }
  }
  return Object.assign(handler, { access, accepts });
}

/** A Next route handler with sign-in, parsing and errors done for it. It returns a `Response`, or a value to send as JSON. */
export function route<Params = undefined, Query = undefined, Body = undefined>(
  accepts: Accepts<Params, Query, Body>,
  handle: Handle<Input<Params, Query, Body, User>>,
) {
  async function authorize({ access }: Runtime, { headers, method }: Request) {
    const user = await access.identify(headers);
    if (!user) throw new AppError('unauthorized', 'signed_out');
    if (accepts.role && user.role !== accepts.role) throw new AppError('forbidden', 'admin_only');
    const { scope = ['GET', 'HEAD'].includes(method) ? 'read' : 'write' } = accepts;
    if (scope === 'write' && user.grant?.scope === 'read') throw new AppError('forbidden', 'token_read_only');
    return user;
  }
  async function identify(runtime: Runtime, request: Request) {
    const user = await authorize(runtime, request);
    if (request.method !== 'GET') await runtime.access.admit(user);
    return user;
  }
  return handlerFor(accepts.role ?? 'member', accepts, identify, async (input) => {
    const { runtime, request } = input;
    // A body may take minutes to arrive, and its sender may have lost their access meanwhile.
    if (accepts.body) await authorize(runtime, request);
    return accepts.scope !== 'read' && request.method === 'POST'
      ? handleOnce(input, () => handle(input))
      : handle(input);
  });
}

/** A route that asks for no sign-in. Whatever it checks, such as a signature, it checks itself. */
export const openRoute = <Params = undefined, Query = undefined, Body = undefined>(
  accepts: Omit<Accepts<Params, Query, Body>, 'role' | 'scope'>,
  handle: Handle<Input<Params, Query, Body, undefined>>,
) => handlerFor('anyone', accepts, async () => undefined, handle);
