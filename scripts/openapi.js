// Writes dist/openapi.json from what the route handlers under app/api/v1 declare.
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const folders = readdirSync('app/api/v1', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('route.ts'))
  .map((file) => dirname(file).replaceAll('\\', '/'))
  .sort();

const contents = `
  import { openApiDocument } from './lib/channels/openapi/document';
  ${folders.map((folder, index) => `import * as route${index} from './app/api/v1/${folder}/route';`).join('\n')}
  export default openApiDocument({ ${folders.map((folder, index) => `'/${folder}': route${index}`)} });`;

const outfile = 'dist/openapi.js';
await build({
  stdin: { contents, resolveDir: '.' },
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
writeFileSync('dist/openapi.json', JSON.stringify((await import(pathToFileURL(outfile).href)).default));
rmSync(outfile);
