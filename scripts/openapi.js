// Writes dist/openapi.json, by loading every route under app/api/v1.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const folders = readdirSync('app/api/v1', { recursive: true, encoding: 'utf8' })
  .map((file) => `/v1/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('/route.ts'))
  .map((file) => file.slice(0, -'/route.ts'.length))
  .sort();

const contents = [
  "export { openApiDocument } from './lib/channels/openapi/document';",
  ...folders.map((folder, index) => `export * as route${index} from './app/api${folder}/route';`),
].join('\n');
const outfile = 'dist/routes.js';
await build({
  stdin: { contents, resolveDir: '.' },
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
const routes = await import(`../${outfile}`);
rmSync(outfile);

const files = folders.map((path, index) => ({
  path,
  source: readFileSync(`app/api${path}/route.ts`, 'utf8').replaceAll('\r', ''),
  handlers: routes[`route${index}`],
}));
writeFileSync('dist/openapi.json', JSON.stringify(routes.openApiDocument(files)));
