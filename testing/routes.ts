import { getRouteMatcher } from 'next/dist/shared/lib/router/utils/route-matcher';
import { getRouteRegex } from 'next/dist/shared/lib/router/utils/route-regex';
import { getSortedRoutes } from 'next/dist/shared/lib/router/utils/sorted-routes';
import { shareRuntime } from '@/lib/http/current-runtime';

const modules = import.meta.glob('../app/{api,hooks}/**/route.ts');

/** The API's handlers, called in this process with no build. A route's `path` is its folder's, such as `/v1/runs/[id]`. */
export async function testRoutes(runtime) {
  const loading = Object.entries(modules).map(async ([file, load]) => [
    file.replace(/^\.\.\/app|\/route\.ts$/g, ''),
    await load(),
  ]);
  const files = await Promise.all(loading);
  const handlersIn = Object.fromEntries(files);
  const matchers = getSortedRoutes(Object.keys(handlersIn)).map((folder) => ({
    folder,
    match: getRouteMatcher(getRouteRegex(folder)),
  }));

  function serve(request: Request) {
    const { pathname } = new URL(request.url);
    const { folder, match } = matchers.find(({ match }) => match(pathname));
    shareRuntime(runtime);
    return handlersIn[folder][request.method](request, { params: Promise.resolve(match(pathname)) });
  }

  const routes = files
    .map(([folder, handlers]) => ({ path: folder.replace(/^\/api/, ''), handlers }))
    .filter(({ path }) => path !== '/[...unknown]');

  /** `path` is below `/api`, or one of `/hooks`. The owner's token is sent unless `headers` are given. */
  async function request(path, init: RequestInit = {}): Promise<Response> {
    const headers = { authorization: `Bearer ${runtime.settings.token}` };
    return serve(
      new Request(`http://localhost${path.startsWith('/hooks') ? '' : '/api'}${path}`, { headers, ...init }),
    );
  }

  /** The same shape as the command line's client. */
  async function api(path, init?: RequestInit) {
    const response = await request(`/v1${path}`, init);
    init?.signal?.throwIfAborted();
    const body = await response.json();
    if (!response.ok) throw new Error(body.error.message);
    return body;
  }

  return { routes, request, api };
}
