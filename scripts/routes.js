// Gives the bundle a module named `routes`, which holds every route.ts below app/.
import { readdirSync } from 'node:fs';

const folders = readdirSync('app', { recursive: true, encoding: 'utf8' })
  .map((file) => `/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('/route.ts'))
  .map((file) => file.slice(0, -'/route.ts'.length))
  .sort();

const contents = [
  "export { openApiDocument } from './lib/channels/openapi/document';",
  ...folders.map((folder, index) => `import * as route${index} from './app${folder}/route';`),
  `export const files = { ${folders.map((folder, index) => `'${folder}': route${index}`)} };`,
].join('\n');

/** @type {import('esbuild').Plugin} */
export const routes = {
  name: 'routes',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^routes$/ }, ({ path }) => ({ path, namespace: 'routes' }));
    onLoad({ filter: /./, namespace: 'routes' }, () => ({ contents, resolveDir: '.' }));
  },
};
