import { apiOf } from '@/lib/http/api';

const modules = import.meta.glob('../app/{api,hooks}/**/route.ts');

/** The API's handlers, called in this process with no build. A route's `path` is its folder's, such as `/v1/runs/[id]`. */
export async function testRoutes(runtime) {
  const loading = Object.entries(modules).map(async ([file, load]) => [
    file.replace(/^\.\.\/app|\/route\.ts$/g, ''),
    await load(),
  ]);
  const files = await Promise.all(loading);
  const serve = apiOf(runtime, Object.fromEntries(files));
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
