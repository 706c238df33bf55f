import type { Environment } from './settings';

const LOOPBACK = 'localhost,127.0.0.1,[::1],0.0.0.0';

export function proxiesIn(env: Environment) {
  const read = (name: string) => env[name.toLowerCase()] || env[name] || '';
  const noProxy = read('NO_PROXY').trim();
  if (noProxy === '*' || !(read('HTTPS_PROXY') || read('HTTP_PROXY'))) return undefined;

  function proxyIn(name: string): string {
    // As with curl, the scheme may be left out.
    const address = read(name).replace(/^(?!\w+:\/\/)(?=.)/, 'http://');
    if (address && !URL.canParse(address)) throw new Error(`${name} must be an address such as http://proxy:8080.`);
    return address;
  }
  return { httpProxy: proxyIn('HTTP_PROXY'), httpsProxy: proxyIn('HTTPS_PROXY'), noProxy: `${noProxy},${LOOPBACK}` };
}

/** Sends the process's outgoing requests through `HTTPS_PROXY` or `HTTP_PROXY`, but for `NO_PROXY` and loopback. */
export async function routeThroughProxy(env: Environment): Promise<void> {
  const proxies = proxiesIn(env);
  if (!proxies) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import('undici');
  setGlobalDispatcher(new EnvHttpProxyAgent(proxies));
}
