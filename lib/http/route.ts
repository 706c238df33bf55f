import type { z } from 'zod';
import type { User } from '@/lib/access/access';
import { AppError, report } from '@/lib/errors';
import type { Runtime } from '@/lib/runtime';
import { describeIssues } from '@/lib/text';
import { readJson } from './body';
import { currentRuntime } from './current-runtime';

type Accepts<Params, Query, Body> = {
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** A JSON body. A route that takes a file leaves this out and calls `readBytes`. */
  body?: z.ZodType<Body>;
  role?: 'admin';
  /** The status of a success, where that is not 200. */
  status?: number;
};

type Input<Params, Query, Body> = {
  params: Params;
  query: Query;
  body: Body;
  user: User;
  request: Request;
  runtime: Runtime;
};

function parse<Value>(schema: z.ZodType<Value> | undefined, value: unknown, code: AppError['code']): Value {
  const { data, error } = schema?.safeParse(value) ?? {};
  if (error) throw new AppError(code, describeIssues(error));
  return data as Value;
}

export function errorResponse(error: unknown): Response {
  if (error instanceof AppError) {
    return Response.json({ error: { code: error.code, message: error.message } }, { status: error.status });
  }
  report('a request', error);
  const message = "Something went wrong on the server. The server's output has the cause.";
  return Response.json({ error: { code: 'internal', message } }, { status: 500 });
}

/** A route handler with sign-in, parsing and errors done for it. It returns a `Response`, or a value to send as JSON. */
export function route<Params = undefined, Query = undefined, Body = undefined>(
  accepts: Accepts<Params, Query, Body>,
  handle: (input: Input<Params, Query, Body>) => unknown,
) {
  return async (request: Request, context: { params: Promise<unknown> }): Promise<Response> => {
    try {
      const runtime = currentRuntime();
      const user = await runtime.access.identify(request.headers);
      if (!user) throw new AppError('unauthorized', 'Sign in, or send the header "Authorization: Bearer <token>".');
      if (accepts.role && user.role !== accepts.role) throw new AppError('forbidden', 'Only an admin may do this.');
      const params = parse(accepts.params, await context.params, 'not_found');
      const query = parse(accepts.query, Object.fromEntries(new URL(request.url).searchParams), 'bad_request');
      const body = parse(accepts.body, accepts.body && (await readJson(request)), 'bad_request');
      const result = await handle({ params, query, body, user, request, runtime });
      return result instanceof Response ? result : Response.json(result ?? {}, { status: accepts.status });
    } catch (error) {
      return errorResponse(error);
    }
  };
}
