import { shareRuntime } from '@/lib/http/current-runtime';

const modules = import.meta.glob('../app/{api,hooks}/**/route.ts');

/** The API's handlers, called in this process with no build. A route's `path` is its folder's, such as `/v1/runs/[id]`. */
export async function testRoutes(runtime) {
  shareRuntime(runtime);
  const loading = Object.entries(modules).map(async ([file, load]) => {
    const path = file.replace(/^\.\.\/app(\/api)?|\/route\.ts$/g, '');
    const pattern = new RegExp(`^${path.replace(/\[(\w+)\]/g, '(?<$1>[^/]+)')}$`);
    return { path, pattern, handlers: await load() };
  });
  const routes = (await Promise.all(loading)).filter(({ path }) => path !== '/[...unknown]');
  routes.sort((a, b) => a.path.split('[').length - b.path.split('[').length);

  /** `path` is below `/api`, or one of `/hooks`. The owner's token is sent unless `headers` are given. */
  function request(path, init: RequestInit = {}): Promise<Response> {
    const headers = { authorization: `Bearer ${runtime.settings.token}` };
    const address = new URL(path, 'http://localhost');
    const { pattern, handlers } = routes.find((route) => route.pattern.test(address.pathname));
    const params = Promise.resolve({ ...pattern.exec(address.pathname).groups });
    return handlers[init.method ?? 'GET'](new Request(address, { headers, ...init }), { params });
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
